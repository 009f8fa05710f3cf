//! Numbers in messages. fluent-bundle's own `NUMBER` neither rounds nor pads, and it always writes
//! a decimal point.

use std::borrow::Borrow;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::types::FluentNumber;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::{CallArguments, InlineExpression};

use crate::language::draft::COMMA;
use crate::language::tag;

/// The plural rules hold a fraction's digits in a `u64`, and overflow it with more than 19.
const MOST_DIGITS: u8 = 15;

const DIGIT_OPTIONS: [&str; 3] = [
    "minimumIntegerDigits",
    "minimumFractionDigits",
    "maximumFractionDigits",
];

const DECIMAL_COMMA: &str = "af az be bg bs ca cs da de el eo es et eu fi fo fr gl hr hu hy id is it \
                             ka kk ky lb lt lv mk nb nl nn no pl pt ro ru sk sl sq sr sv tr uk uz vi";
/// The varieties of those languages that write a point after all.
const DECIMAL_POINT: &str = "de-CH de-LI es-419 es-DO es-GT es-HN es-MX es-NI es-PA es-PE es-PR \
                             es-SV es-US it-CH";

pub(super) fn install<R: Borrow<FluentResource>>(bundle: &mut FluentBundle<R>, tag: &str) {
    // It fails only if the name is taken, and the bundle is still empty.
    _ = bundle.add_function("NUMBER", number);
    if tag::is_among(tag, DECIMAL_COMMA) && !tag::is_among(tag, DECIMAL_POINT) {
        bundle.set_formatter(Some(|value, _| write(value, COMMA)));
    } else {
        bundle.set_formatter(Some(|value, _| write(value, '.')));
    }
}

/// The part of the file that is wrong, and why.
type Mistake<'a> = (&'a str, String);

pub(super) fn check_literal(literal: &str) -> Result<(), Mistake<'_>> {
    if literal.bytes().filter(u8::is_ascii_digit).count() > MOST_DIGITS.into() {
        let message = format!("a number may have at most {MOST_DIGITS} digits");
        return Err((literal, message));
    }
    Ok(())
}

pub(super) fn check_call<'a>(
    function: &'a str,
    arguments: &CallArguments<&'a str>,
) -> Result<(), Mistake<'a>> {
    use InlineExpression::{NumberLiteral, StringLiteral};

    if function != "NUMBER" {
        let message = format!("there is no function `{function}`; the only one is `NUMBER`");
        return Err((function, message));
    }
    if arguments.positional.len() != 1 {
        return Err((
            function,
            "`NUMBER` takes one value, as in `NUMBER($count)`".into(),
        ));
    }
    for argument in &arguments.named {
        let name = argument.name.name;
        let is_count = |value: &str| value.parse().is_ok_and(|count: u8| count <= MOST_DIGITS);
        let counts_digits = DIGIT_OPTIONS.contains(&name);
        let message = match (name, &argument.value) {
            (
                "type",
                StringLiteral {
                    value: "cardinal" | "ordinal",
                },
            ) => continue,
            ("type", _) => "`type` must be \"cardinal\" or \"ordinal\"".into(),
            // Digits are never grouped.
            ("useGrouping", StringLiteral { value: "false" }) => continue,
            (_, NumberLiteral { value }) if counts_digits && is_count(value) => continue,
            _ if counts_digits => {
                format!("`{name}` must be a whole number from 0 to {MOST_DIGITS}")
            }
            _ => format!(
                "`NUMBER` does not support `{name}`; it has `type`, `{}`",
                DIGIT_OPTIONS.join("`, `")
            ),
        };
        return Err((name, message));
    }
    Ok(())
}

/// It rounds the value itself, so that the plural form agrees with what is shown.
fn number<'a>(values: &[FluentValue<'a>], named: &FluentArgs<'_>) -> FluentValue<'a> {
    let Some(FluentValue::Number(number)) = values.first() else {
        return values.first().cloned().unwrap_or(FluentValue::Error);
    };
    let FluentNumber {
        mut value,
        mut options,
    } = number.clone();
    options.merge(named);
    if let Some(digits) = options.maximum_fraction_digits.take() {
        let scale = 10_u64.pow(digits as u32) as f64;
        if (value * scale).is_finite() {
            value = (value * scale).round() / scale + 0.0;
        }
    }
    FluentNumber::new(value, options).into()
}

fn write(value: &FluentValue<'_>, point: char) -> Option<String> {
    let FluentValue::Number(FluentNumber { value, options }) = value else {
        return None;
    };
    let digits = value.abs().to_string();
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let sign = if *value < 0.0 { "-" } else { "" };
    let before = options.minimum_integer_digits.unwrap_or(0);
    let after = options.minimum_fraction_digits.unwrap_or(0);
    Some(if fraction.is_empty() && after == 0 {
        format!("{sign}{whole:0>before$}")
    } else {
        format!("{sign}{whole:0>before$}{point}{fraction:0<after$}")
    })
}
