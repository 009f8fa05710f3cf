//! Lets taffy's algorithms work on a tree of widgets.

use stage_core::Rect;
use stage_core::glam::{Vec2, vec2};
use stage_text::Fonts;
use taffy::{
    AvailableSpace, LayoutFlexboxContainer, LayoutGridContainer, LayoutInput, LayoutOutput,
    LayoutPartialTree, Line, NodeId, RequestedAxis, RunMode, Size, SizingMode, TraversePartialTree,
};

use super::styles::Styled;
use crate::tree::{El, Tree};
use crate::widget::style::Flow;

/// The width at which wrapping text is measured when taffy asks for its narrowest.
const NARROWEST_TEXT: f32 = 64.0;

pub(super) struct Solver<'a> {
    pub(super) tree: &'a mut Tree,
    pub(super) fonts: &'a mut Fonts,
    pub(super) layouts: &'a mut u64,
}

/// A grid brings taffy's algorithm with it, so that the linker leaves that out of a game with none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridAlgorithm(fn(&mut Solver<'_>, NodeId, LayoutInput) -> LayoutOutput);

impl GridAlgorithm {
    pub(crate) fn new() -> Self {
        Self(|solver, id, question| taffy::compute_grid_layout(solver, id, question))
    }
}

/// There is only one.
impl PartialEq for GridAlgorithm {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

fn el_of(id: NodeId) -> El {
    El(u64::from(id) as u32)
}

fn id_of(el: &El) -> NodeId {
    u64::from(el.0).into()
}

impl Solver<'_> {
    pub(super) fn ask(&mut self, el: El, question: LayoutInput) -> Vec2 {
        if let Some(answer) = self.tree[el].place.cache.get(&question) {
            return answer;
        }
        *self.layouts += 1;
        let element = &self.tree[el];
        let Size { width, height } = match element.spec.style.flow {
            _ if element.place.flow.is_empty() => self.leaf(el, question),
            Flow::Grid(_, GridAlgorithm(compute)) => compute(self, id_of(&el), question),
            _ => self.flex(el, question),
        }
        .size;
        let answer = vec2(width, height);
        self.tree[el].place.cache.store(question, answer);
        answer
    }

    pub(super) fn flex(&mut self, el: El, question: LayoutInput) -> LayoutOutput {
        taffy::compute_flexbox_layout(self, id_of(&el), question)
    }

    fn leaf(&mut self, el: El, question: LayoutInput) -> LayoutOutput {
        let (tree, fonts) = (&*self.tree, &mut *self.fonts);
        let measure = |_, room: Size<AvailableSpace>| {
            let width = match room.width {
                AvailableSpace::Definite(width) => Some(width),
                AvailableSpace::MinContent => Some(NARROWEST_TEXT),
                AvailableSpace::MaxContent => None,
            };
            let control = tree[el].control.as_ref();
            let size = control.map_or(Vec2::ZERO, |it| it.measure(fonts, width));
            let (width, height) = size.into();
            Size { width, height }
        };
        taffy::compute_leaf_layout(question, &Styled::new(tree, el), |_, _| 0.0, measure)
    }

    /// Lays out a widget that floats in `room`, and returns its size. What is not `known` it chooses.
    pub(super) fn lay_out_alone(
        &mut self,
        el: El,
        room: Vec2,
        mut known: [Option<f32>; 2],
    ) -> Vec2 {
        let (width, height) = room.into();
        let question = |run_mode, axis, [known_width, known_height]: [_; 2]| LayoutInput {
            run_mode,
            axis,
            sizing_mode: SizingMode::InherentSize,
            known_dimensions: Size {
                width: known_width,
                height: known_height,
            },
            known_dimensions_are_definite: Size {
                width: true,
                height: true,
            },
            parent_size: Size { width, height }.map(Some),
            available_space: Size { width, height }.map(AvailableSpace::Definite),
            vertical_margins_are_collapsible: Line::FALSE,
        };
        for (index, axis) in [(0, RequestedAxis::Horizontal), (1, RequestedAxis::Vertical)] {
            if known[index].is_none() {
                let wanted = self.ask(el, question(RunMode::ComputeSize, axis, known))[index];
                let shrinks = self.tree[el].place.shrinks.test(index);
                known[index] = Some(if shrinks {
                    wanted.min(room[index])
                } else {
                    wanted
                });
            }
        }
        self.ask(
            el,
            question(RunMode::PerformLayout, RequestedAxis::Both, known),
        )
    }
}

impl TraversePartialTree for Solver<'_> {
    type ChildIter<'a>
        = std::iter::Map<std::slice::Iter<'a, El>, fn(&El) -> NodeId>
    where
        Self: 'a;

    fn child_ids(&self, parent: NodeId) -> Self::ChildIter<'_> {
        self.tree[el_of(parent)].place.flow.iter().map(id_of)
    }

    fn child_count(&self, parent: NodeId) -> usize {
        self.tree[el_of(parent)].place.flow.len()
    }

    fn get_child_id(&self, parent: NodeId, index: usize) -> NodeId {
        id_of(&self.tree[el_of(parent)].place.flow[index])
    }
}

impl LayoutPartialTree for Solver<'_> {
    type CustomIdent = String;
    type CoreContainerStyle<'a>
        = Styled<'a>
    where
        Self: 'a;

    fn get_core_container_style(&self, id: NodeId) -> Styled<'_> {
        Styled::new(self.tree, el_of(id))
    }

    fn set_unrounded_layout(&mut self, id: NodeId, layout: &taffy::Layout) {
        let (at, size) = (layout.location, layout.size);
        let exact = Rect::new(at.x, at.y, size.width, size.height);
        self.tree.set_exact(el_of(id), exact);
    }

    fn compute_child_layout(&mut self, id: NodeId, question: LayoutInput) -> LayoutOutput {
        let (width, height) = self.ask(el_of(id), question).into();
        LayoutOutput::from_outer_size(Size { width, height })
    }
}

impl LayoutFlexboxContainer for Solver<'_> {
    type FlexboxContainerStyle<'a>
        = Styled<'a>
    where
        Self: 'a;
    type FlexboxItemStyle<'a>
        = Styled<'a>
    where
        Self: 'a;

    fn get_flexbox_container_style(&self, id: NodeId) -> Styled<'_> {
        self.get_core_container_style(id)
    }

    fn get_flexbox_child_style(&self, id: NodeId) -> Styled<'_> {
        self.get_core_container_style(id)
    }
}

impl LayoutGridContainer for Solver<'_> {
    type GridContainerStyle<'a>
        = taffy::Style
    where
        Self: 'a;
    type GridItemStyle<'a>
        = Styled<'a>
    where
        Self: 'a;

    fn get_grid_container_style(&self, id: NodeId) -> taffy::Style {
        let styled = self.get_core_container_style(id);
        match &self.tree[el_of(id)].spec.style.flow {
            Flow::Grid(tracks, _) => styled.of_grid(tracks),
            _ => styled.of_grid(&[]),
        }
    }

    fn get_grid_child_style(&self, id: NodeId) -> Styled<'_> {
        self.get_core_container_style(id)
    }
}
