use crate::{Align, Anchor, Edges, Length, Widget};

/// Size and place.
impl<Id> Widget<Id> {
    /// Sets its width, padding included.
    pub fn width(self, width: impl Into<Length>) -> Self {
        self.with_style(|style| style.size[0] = width.into())
    }

    /// Sets its height, padding included.
    pub fn height(self, height: impl Into<Length>) -> Self {
        self.with_style(|style| style.size[1] = height.into())
    }

    /// Sets both.
    pub fn size(self, width: impl Into<Length>, height: impl Into<Length>) -> Self {
        self.width(width).height(height)
    }

    /// Keeps it at least this wide. Unlike a fixed width, this leaves room for a longer translation.
    pub fn min_width(self, width: impl Into<Length>) -> Self {
        self.with_style(|style| style.min_size[0] = width.into())
    }

    /// Keeps it at least this high.
    pub fn min_height(self, height: impl Into<Length>) -> Self {
        self.with_style(|style| style.min_size[1] = height.into())
    }

    /// Keeps it at most this wide.
    pub fn max_width(self, width: impl Into<Length>) -> Self {
        self.with_style(|style| style.max_size[0] = width.into())
    }

    /// Keeps it at most this high.
    pub fn max_height(self, height: impl Into<Length>) -> Self {
        self.with_style(|style| style.max_size[1] = height.into())
    }

    /// Sets the room between its edges and its content, in place of its class's.
    pub fn padding(self, padding: impl Into<Edges>) -> Self {
        self.with_style(|style| style.padding = Some(padding.into()))
    }

    /// Sets the room around it. With an anchor, that is its distance from the edges.
    pub fn margin(self, margin: impl Into<Edges>) -> Self {
        self.with_style(|style| style.margin = Some(margin.into()))
    }

    /// Sets the room between its children, in place of its class's.
    pub fn gap(self, gap: f32) -> Self {
        self.with_style(|style| style.gap = Some(gap))
    }

    /// Lets it take the spare room along its row or column. Several share that evenly.
    pub fn grow(self) -> Self {
        self.grow_by(1.0)
    }

    /// As [`grow`](Self::grow), for this many shares.
    pub fn grow_by(self, shares: f32) -> Self {
        self.with_style(|style| style.grow = shares)
    }

    /// Sets where its children lie across a row or a column, or up and down in their cells. They
    /// fill that room by default.
    pub fn align(self, align: Align) -> Self {
        self.with_style(|style| style.align = Some(align))
    }

    /// Sets where its children lie along a row or a column, or from side to side in their cells.
    pub fn justify(self, justify: Align) -> Self {
        self.with_style(|style| style.justify = Some(justify))
    }

    /// Overrides its parent's [`align`](Self::align) for this widget.
    pub fn align_self(self, align: Align) -> Self {
        self.with_style(|style| style.align_self = Some(align))
    }

    /// Lets a row start a new line when it is full.
    pub fn wrap(self) -> Self {
        self.with_style(|style| (style.wraps, style.shrinks.x) = (true, true))
    }

    /// Makes it cover this many columns of its grid.
    pub fn span(self, columns: u16) -> Self {
        self.with_style(|style| style.span = columns)
    }

    /// Pins it to a place in its parent, where it takes no room from the other children. For the
    /// outermost widget the parent is the screen, and the default is its centre.
    pub fn anchor(self, anchor: Anchor) -> Self {
        self.with_style(|style| style.float = Some(anchor.into()))
    }

    /// Keeps its anchor and its inside as they are in a right-to-left language, as a map or a stick must be.
    pub fn left_to_right(self) -> Self {
        self.with_style(|style| style.left_to_right = true)
    }

    /// Cuts its children off at its edges.
    pub fn clip(self) -> Self {
        self.with_role(|role| role.clips = true)
    }
}
