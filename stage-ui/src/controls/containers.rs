use crate::layout::GridAlgorithm;
use crate::widget::style::{Flow, MAX_COLUMNS};
use crate::{Align, Track, Widget};

/// Lays its children out from top to bottom, each as wide as itself. The pointer passes through it.
pub fn column<Id>(children: impl IntoIterator<Item = Widget<Id>>) -> Widget<Id> {
    Widget::new("container").children(children)
}

/// Lays its children out in the direction of reading, each as high as itself.
pub fn row<Id>(children: impl IntoIterator<Item = Widget<Id>>) -> Widget<Id> {
    column(children).with_style(|style| style.flow = Flow::Row)
}

/// A [`column()`] with a background and padding, which stops the pointer.
pub fn panel<Id>(children: impl IntoIterator<Item = Widget<Id>>) -> Widget<Id> {
    (column(children).with_kind("panel")).with_role(|role| role.solid = true)
}

/// Fills rows of this many equal columns. For very many cells, use [`grid_list`](crate::grid_list).
pub fn grid<Id>(columns: usize, children: impl IntoIterator<Item = Widget<Id>>) -> Widget<Id> {
    // One too many is enough to be refused.
    let tracks = std::iter::repeat_n(Track::Share(1.0), columns.min(MAX_COLUMNS + 1));
    table(tracks, children).align(Align::Fill)
}

/// As [`grid`], with a width for each column. Cells are centred in their rows.
///
/// ```
/// use stage_ui::{Track, Widget, label, table};
///
/// let cells = ["Strength", "12", "Luck", "3"].map(label);
/// let stats: Widget<()> = table([Track::Share(1.0), Track::Auto], cells);
/// ```
pub fn table<Id>(
    columns: impl IntoIterator<Item = Track>,
    children: impl IntoIterator<Item = Widget<Id>>,
) -> Widget<Id> {
    let tracks = columns.into_iter().collect();
    (column(children).align(Align::Center))
        .with_style(|style| style.flow = Flow::Grid(tracks, GridAlgorithm::new()))
}

/// Lays its children over each other, each at its [`anchor`](Widget::anchor) or else in the middle.
///
/// Its children do not size it. As the outermost widget it fills the screen, which makes it the frame
/// of a HUD.
pub fn stack<Id>(children: impl IntoIterator<Item = Widget<Id>>) -> Widget<Id> {
    (Widget::new("stack").children(children)).with_style(|style| style.flow = Flow::Stack)
}

/// Takes the spare room of a row or a column, and so pushes its neighbours apart.
pub fn spacer<Id>() -> Widget<Id> {
    Widget::new("bare").grow()
}
