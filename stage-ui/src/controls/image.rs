use stage_core::glam::Vec2;
use stage_core::{Content, NodeId, Place, Region};
use stage_text::Fonts;

use crate::tree::{Control, Cx, El};
use crate::{Length, Result, Widget};

/// A picture, at its own size. Given another size, it is as large as fits there, and keeps its shape.
pub fn image<Id>(region: impl Into<Region>) -> Widget<Id> {
    Widget::new("image").with_control(Image {
        region: Some(region.into()),
        size: Vec2::ZERO,
        sprite: None,
    })
}

#[derive(Clone)]
pub(crate) struct Image {
    region: Option<Region>,
    /// What it asks for. It stays when the picture is taken away.
    size: Vec2,
    /// A child of the widget's node.
    pub(crate) sprite: Option<NodeId>,
}

impl Image {
    pub(crate) fn set(&mut self, cx: &mut Cx<'_>, el: El, region: Option<&Region>) -> Result {
        if self.region.as_ref() == region {
            return Ok(());
        }
        self.region = region.cloned();
        self.start(cx, el)
    }
}

impl Control for Image {
    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let sprite = match self.sprite.filter(|&it| cx.stage.contains(it)) {
            Some(sprite) => sprite,
            None => cx
                .stage
                .node_add(Some(cx.tree[el].node), Place::default())?,
        };
        self.sprite = Some(sprite);
        let content = self.region.as_ref().map_or(Content::Nothing, Content::from);
        (cx.stage.node_mut(sprite)?.set_content(content)).set_pickable(false);
        if let Some(own) = self.region.as_ref().map(Region::size) {
            // With one side given, the other follows.
            self.size = match cx.tree[el].spec.style.size {
                [Length::Units(width), Length::Auto] => own * width / own.x.max(1.0),
                [Length::Auto, Length::Units(height)] => own * height / own.y.max(1.0),
                _ => own,
            };
            cx.tree.invalidate(el);
        }
        self.arrange(cx, el)
    }

    fn renew(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.start(cx, el)
    }

    fn measure(&self, _: &mut Fonts, _: Option<f32>) -> Vec2 {
        self.size
    }

    fn arrange(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        let room = cx.tree[el].content_rect();
        let own = self
            .region
            .as_ref()
            .map_or(Vec2::ONE, Region::size)
            .max(Vec2::ONE);
        // A row or a column that stretches it gives it room, and no reason to grow.
        let is_sized = cx.tree[el].spec.style.size != [Length::Auto; 2];
        let most = if is_sized { f32::MAX } else { 1.0 };
        let size = (own * (room.size() / own).min_element().min(most)).round();
        if let Some(mut sprite) = self.sprite.and_then(|it| cx.stage.node_mut(it).ok()) {
            (sprite.set_size(size)).teleport((room.center() - size / 2.0).round());
        }
        Ok(())
    }
}
