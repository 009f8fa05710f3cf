//! Finds what a player would trip over, for tests.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

use stage_core::{NodeId, Rect};
use stage_input::Input;

use crate::controls::label::Label;
use crate::controls::scroll::Scroll;
use crate::tree::{Cx, El, Member, Root, Value, with_tree};
use crate::{Command, Result, UiContext, UiError};

/// Rounding to whole units can add this much.
const SLACK: f32 = 1.0;
/// How often a direction is tried while it only scrolls.
const MOST_STEPS: usize = 500;

/// A fault that [`check_interfaces`] found. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Problem {
    /// No presses of a d-pad bring the focus to this control.
    Unreachable(String),
    /// Text sticks out of a widget around it, or off the screen.
    Overflow {
        /// What it says.
        text: String,
        /// The class of that widget.
        container: String,
        /// By how many units.
        excess: u32,
    },
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreachable(control) => write!(f, "a pad cannot reach the {control}"),
            Self::Overflow {
                text,
                container,
                excess,
            } => write!(f, "{text:?} sticks out of its {container} by {excess}"),
        }
    }
}

/// Checks that a d-pad can reach every control, and that no text overflows, in the current language.
///
/// It plays on a copy of the tree, through every page of tabs and every option of a choice. It sees what
/// shows: an open modal alone, and those items of a list that are built. The controls of a
/// [HUD](crate::Ui::hud) with no focus are not meant for a pad, and are passed over.
pub fn check_interfaces(ctx: &mut impl UiContext) -> Result<Vec<Problem>> {
    let stage = ctx.ui_parts().stage;
    let mut roots: Vec<_> = stage.data_iter::<Root>().map(|(root, _)| root).collect();
    roots.retain(|&root| stage.world_visible(root) == Ok(true));
    let mut problems = BTreeSet::new();
    for root in roots {
        on_a_copy(ctx, root, |cx| cx.check_within(El::ROOT, &mut problems))?;
    }
    Ok(problems.into_iter().collect())
}

/// The directions that take the focus to the control with this node, or `None` if none do.
#[doc(hidden)]
pub fn route_to(ctx: &mut impl UiContext, node: NodeId) -> Result<Option<Vec<Command>>> {
    let &Member { root, el } = ctx.ui_parts().stage.data(node).ok_or(UiError::Gone)?;
    on_a_copy(ctx, root, |cx| Ok(cx.explore()?.remove(&el)))
}

fn on_a_copy<R>(
    ctx: &mut impl UiContext,
    root: NodeId,
    work: impl FnOnce(&mut Cx<'_>) -> Result<R>,
) -> Result<R> {
    let mut parts = ctx.ui_parts();
    let mut copies = (parts.stage.clone(), parts.state.clone(), Input::new());
    (parts.stage, parts.state, parts.input) = (&mut copies.0, &mut copies.1, &mut copies.2);
    with_tree(parts, root, |cx| cx.refresh().and_then(|()| work(cx)))
}

impl Cx<'_> {
    fn check_within(&mut self, within: El, problems: &mut BTreeSet<Problem>) -> Result {
        self.find_overflow(problems);
        self.find_unreachable(problems)?;
        let mut with_options = Vec::new();
        self.each_shown(within, &mut |el| match self.tree.value(el) {
            Value::Index(index) if el != within => with_options.push((el, index)),
            _ => {}
        });
        for (el, selected) in with_options {
            let select = |cx: &mut Self, index| {
                cx.call(el, |it, cx| it.set_value(cx, el, Value::Index(index)))
            };
            for index in (0..).filter(|&index| index != selected) {
                if select(self, index) != Ok(true) {
                    break;
                }
                self.refresh()?;
                match self.tree[el].spec.kind {
                    "tabs" => self.check_within(el, problems)?,
                    _ => self.find_overflow(problems),
                }
            }
            select(self, selected)?;
            self.refresh()?;
        }
        Ok(())
    }

    fn find_overflow(&self, problems: &mut BTreeSet<Problem>) {
        for el in self.tree.all().filter(|&el| self.tree.is_shown(el)) {
            let node = self.tree.control::<Label>(el).and_then(|label| label.node);
            let (Some(node), Value::Text(text)) = (
                node.and_then(|it| self.stage.node(it).ok()),
                self.tree.value(el),
            ) else {
                continue;
            };
            let mut rect = Rect::from_pos_size(node.pos(), node.size());
            for around in self.tree.lineage(el).filter(|_| !text.is_empty()) {
                let element = &self.tree[around];
                let mut excess = (rect.max - element.size()).max(-rect.min);
                // What lies along a scroll can be brought into view.
                let scroll = element.parent.filter(|_| element.spec.role.clips);
                let scroll = scroll.and_then(|it| self.tree.control::<Scroll>(it));
                if let Some(axis) = scroll
                    .map(Scroll::axis)
                    .or((element.spec.kind == "list").then_some(1))
                {
                    (excess[axis], rect.min[axis], rect.max[axis]) = (0.0, 0.0, 0.0);
                }
                if excess.max_element() > SLACK {
                    let mut kinds = self.tree.lineage(around).map(|it| self.tree[it].spec.kind);
                    let container = kinds.find(|&kind| kind != "bare");
                    problems.insert(Problem::Overflow {
                        text: text.chars().take(60).collect(),
                        container: container.unwrap_or_default().into(),
                        excess: excess.max_element() as u32,
                    });
                    break;
                }
                rect = rect.translated(element.place.rect.min);
            }
        }
    }

    /// Gives each direction from each control that has been reached, as a pad would. Returns the
    /// shortest way found to each.
    fn explore(&mut self) -> Result<BTreeMap<El, Vec<Command>>> {
        let start = self.tree.input.focus;
        let mut routes: BTreeMap<_, Vec<_>> =
            start.map(|el| (el, Vec::new())).into_iter().collect();
        let mut open: VecDeque<_> = start.into_iter().collect();
        while let Some(from) = open.pop_front() {
            for command in Command::DIRECTIONS {
                self.set_focus(Some(from));
                self.refresh()?;
                let mut presses = 0;
                while presses < MOST_STEPS && self.tree.input.focus == Some(from) {
                    let before = self.scrolled_around(from);
                    self.obey(command)?;
                    presses += 1;
                    if self.scrolled_around(from) == before {
                        break;
                    }
                }
                if let Some(to) = self.tree.input.focus.filter(|to| !routes.contains_key(to)) {
                    routes.insert(to, [&routes[&from][..], &vec![command; presses]].concat());
                    open.push_back(to);
                }
            }
        }
        self.set_focus(start);
        self.refresh().map(|()| routes)
    }

    fn find_unreachable(&mut self, problems: &mut BTreeSet<Problem>) -> Result {
        let reached = self.explore()?;
        for el in self.focusable(self.scope()) {
            if !reached.is_empty() && !reached.contains_key(&el) {
                let text = self.tree.text_holder(el).map(|it| self.tree.value(it));
                let (kind, at) = (self.tree[el].spec.kind, self.tree.rect_in_root(el).min);
                problems.insert(Problem::Unreachable(match text {
                    Some(Value::Text(text)) if !text.is_empty() => format!("{kind} {text:?}"),
                    _ => format!("{kind} at ({}, {})", at.x, at.y),
                }));
            }
        }
        Ok(())
    }

    fn scrolled_around(&self, el: El) -> f64 {
        let scrolls = (self.tree.lineage(el)).filter_map(|it| self.tree.control::<Scroll>(it));
        scrolls.map(|scroll| scroll.offset).sum()
    }
}
