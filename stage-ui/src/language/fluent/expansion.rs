//! Checks, when a language is loaded, that each of its messages can be formatted in bounded time.

use std::collections::BTreeMap;

use fluent_syntax::ast::{CallArguments, Expression, InlineExpression, Pattern, PatternElement};

use super::file::Definition;
use super::numbers;
use crate::language::LanguageError;

/// After this many, fluent-bundle gives up on a message, and for some it then panics.
const MOST_EXPRESSIONS: usize = 100;
const MOST_BYTES: usize = 1 << 20;

/// The most that formatting can take, whichever variants are chosen.
#[derive(Clone, Copy, Default)]
struct Cost {
    expressions: usize,
    bytes: usize,
}

impl Cost {
    fn add(&mut self, other: Self) {
        self.expressions = self.expressions.saturating_add(other.expressions);
        self.bytes = self.bytes.saturating_add(other.bytes);
    }
}

/// A definition's name, and that of one of its attributes.
type Key<'a> = (&'a str, Option<&'a str>);

struct Walk<'a> {
    patterns: BTreeMap<Key<'a>, (Definition<'a>, &'a Pattern<&'a str>)>,
    costs: BTreeMap<Key<'a>, Cost>,
    /// The references that led here, outermost first.
    path: Vec<(Definition<'a>, Option<&'a str>)>,
    /// How many expressions the current one lies within, along the whole path.
    depth: usize,
}

pub(super) fn check(definitions: &BTreeMap<&str, Definition<'_>>) -> Result<(), LanguageError> {
    let mut patterns = BTreeMap::new();
    for &definition in definitions.values() {
        for (attribute, pattern) in definition.patterns() {
            if patterns
                .insert((definition.id, attribute), (definition, pattern))
                .is_some()
            {
                let message = format!("`{}` is defined twice", definition.key(attribute));
                return Err((definition.file).error_at(attribute.unwrap_or(definition.id), message));
            }
        }
    }
    let keys: Vec<_> = patterns.keys().copied().collect();
    let mut walk = Walk {
        patterns,
        costs: BTreeMap::new(),
        path: Vec::new(),
        depth: 0,
    };
    (keys.into_iter()).try_for_each(|key| walk.reference(key, None).map(drop))
}

impl<'a> Walk<'a> {
    /// What is not defined costs nothing. It is no error yet, since a later file may define it.
    fn reference(&mut self, key: Key<'a>, is_term: Option<bool>) -> Result<Cost, LanguageError> {
        let found = self.patterns.get(&key).copied();
        let Some((definition, pattern)) =
            found.filter(|(found, _)| is_term.is_none_or(|is_term| is_term == found.is_term))
        else {
            return Ok(Cost::default());
        };
        if let Some(&cost) = self.costs.get(&key) {
            return Ok(cost);
        }
        let mut steps = self.path.iter();
        if let Some(start) = steps.position(|&(step, attribute)| (step.id, attribute) == key) {
            let steps = self.path[start..].iter().chain([&self.path[start]]);
            let names: Vec<_> = steps
                .map(|&(step, attribute)| step.key(attribute))
                .collect();
            let message = format!("`{}` refers to itself: {}", names[0], names.join(" -> "));
            return Err(definition.file.error_at(definition.id, message));
        }
        self.path.push((definition, key.1));
        let cost = self.pattern(pattern, definition)?;
        self.path.pop();
        check_cost(cost, definition, key.1)?;
        self.costs.insert(key, cost);
        Ok(cost)
    }

    fn pattern(
        &mut self,
        pattern: &'a Pattern<&'a str>,
        within: Definition<'a>,
    ) -> Result<Cost, LanguageError> {
        let mut cost = Cost::default();
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => cost.add(text(value)),
                PatternElement::Placeable { expression } => {
                    cost.add(self.expression(expression, within)?);
                }
            }
        }
        Ok(cost)
    }

    fn expression(
        &mut self,
        expression: &'a Expression<&'a str>,
        within: Definition<'a>,
    ) -> Result<Cost, LanguageError> {
        let (selector, variants) = match expression {
            Expression::Inline(inline) => return self.inline(inline, within),
            Expression::Select { selector, variants } => (selector, variants),
        };
        let mut cost = self.inline(selector, within)?;
        let mut dearest = Cost::default();
        self.descend()?;
        for variant in variants {
            let variant = self.pattern(&variant.value, within)?;
            dearest.expressions = dearest.expressions.max(variant.expressions);
            dearest.bytes = dearest.bytes.max(variant.bytes);
        }
        self.depth -= 1;
        cost.add(dearest);
        Ok(cost)
    }

    fn inline(
        &mut self,
        inline: &'a InlineExpression<&'a str>,
        within: Definition<'a>,
    ) -> Result<Cost, LanguageError> {
        let mistake = |(part, message)| within.file.error_at(part, message);
        self.descend()?;
        let mut cost = match inline {
            InlineExpression::StringLiteral { value } => text(value),
            InlineExpression::NumberLiteral { value } => {
                numbers::check_literal(value).map_err(mistake)?;
                text(value)
            }
            InlineExpression::VariableReference { .. } => Cost::default(),
            InlineExpression::Placeable { expression } => self.expression(expression, within)?,
            InlineExpression::FunctionReference { id, arguments } => {
                numbers::check_call(id.name, arguments).map_err(mistake)?;
                self.arguments(arguments, within)?
            }
            InlineExpression::MessageReference { id, attribute } => {
                let attribute = attribute.as_ref().map(|attribute| attribute.name);
                self.reference((id.name, attribute), Some(false))?
            }
            InlineExpression::TermReference {
                id,
                attribute,
                arguments,
            } => {
                let attribute = attribute.as_ref().map(|attribute| attribute.name);
                let mut cost = self.reference((id.name, attribute), Some(true))?;
                if let Some(arguments) = arguments {
                    // Each expression of the term may show any of its arguments.
                    let mut given = self.arguments(arguments, within)?;
                    given.bytes = given.bytes.saturating_mul(cost.expressions);
                    cost.add(given);
                }
                cost
            }
        };
        self.depth -= 1;
        cost.expressions = cost.expressions.saturating_add(1);
        Ok(cost)
    }

    fn arguments(
        &mut self,
        arguments: &'a CallArguments<&'a str>,
        within: Definition<'a>,
    ) -> Result<Cost, LanguageError> {
        let named = arguments.named.iter().map(|argument| &argument.value);
        let mut cost = Cost::default();
        for argument in arguments.positional.iter().chain(named) {
            cost.add(self.inline(argument, within)?);
        }
        Ok(cost)
    }

    /// Bounds this walk's own recursion, on a long chain of references.
    fn descend(&mut self) -> Result<(), LanguageError> {
        self.depth += 1;
        let cost = Cost {
            expressions: self.depth,
            bytes: 0,
        };
        let outermost = self.path.first();
        outermost.map_or(Ok(()), |&(first, attribute)| {
            check_cost(cost, first, attribute)
        })
    }
}

fn text(text: &str) -> Cost {
    Cost {
        expressions: 0,
        bytes: text.len(),
    }
}

fn check_cost(
    cost: Cost,
    definition: Definition<'_>,
    attribute: Option<&str>,
) -> Result<(), LanguageError> {
    let excess = if cost.expressions > MOST_EXPRESSIONS {
        format!("{MOST_EXPRESSIONS} arguments and references")
    } else if cost.bytes > MOST_BYTES {
        format!("{MOST_BYTES} bytes")
    } else {
        return Ok(());
    };
    let message = format!(
        "`{}` expands to more than {excess}",
        definition.key(attribute)
    );
    Err(definition.file.error_at(definition.id, message))
}
