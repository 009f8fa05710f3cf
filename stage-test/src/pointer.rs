use stage::Controller;
use stage::input::Event;
use stage::prelude::*;
use stage::tree::PointerEventKind;

use crate::Harness;

/// The mouse. Points are in logical units.
impl<G: Controller> Harness<G> {
    /// Moves the mouse, and runs a tick.
    pub fn point_at(&mut self, point: Vec2) -> Result<&mut Self> {
        self.send(Event::MouseMove(point)).step(1)
    }

    /// Moves the mouse, presses its left button and lets it go: two ticks.
    pub fn click(&mut self, point: Vec2) -> Result<&mut Self> {
        self.send(Event::MouseMove(point))
            .tap(MouseButton::Left)?
            .step(1)
    }

    /// Presses at one point, moves to another and lets go: three ticks.
    pub fn drag(&mut self, from: Vec2, to: Vec2) -> Result<&mut Self> {
        self.send(Event::MouseMove(from))
            .press(MouseButton::Left)?
            .step(1)?;
        self.point_at(to)?.release(MouseButton::Left)?.step(1)
    }

    /// Clicks the node that [`find`](Self::find) gives, at its [`spot`](Self::spot).
    pub fn click_node(&mut self, name: &str) -> Result<&mut Self> {
        let (spot, node) = (self.spot(name)?, self.find(name)?.1);
        self.send(Event::MouseMove(spot)).tap(MouseButton::Left)?;
        // A node that the press removed has plainly heard it.
        let deaf = |tree: &Stage| {
            tree.contains(node)
                && !tree.pointer_events().iter().any(|event| {
                    event.node == node && matches!(event.kind, PointerEventKind::Press(_))
                })
        };
        if self.trees().any(deaf) {
            return Err(Error::new(format_args!(
                "{name:?} did not get the press: it is disabled, or its scene is not running"
            )));
        }
        self.step(1)
    }

    /// A point of the screen at which a player's pointer would reach a node, as near its middle as
    /// can be found. It is an error if the node is hidden, off the screen or covered.
    pub fn spot(&self, name: &str) -> Result<Vec2> {
        let (stage, node) = self.find(name)?;
        self.spot_on(stage, node, |hit| hit == node)?.ok_or_else(|| {
            Error::new(format_args!("the pointer cannot reach {name:?}: it is hidden, off the screen, covered, empty or not pickable"))
        })
    }

    /// The point nearest a node's middle at which the pointer hits a node that `counts`.
    pub(crate) fn spot_on(
        &self,
        stage: &Stage,
        node: NodeId,
        counts: impl Fn(NodeId) -> bool,
    ) -> Result<Option<Vec2>> {
        const GRID: i32 = 8;
        let above = || {
            self.trees()
                .skip_while(|tree| !std::ptr::eq(*tree, stage))
                .skip(1)
        };
        let reaches = |&point: &Vec2| {
            stage.screen_pick(point).is_some_and(|(hit, _)| counts(hit))
                && above().all(|tree| tree.screen_pick(point).is_none())
        };

        let bounds = stage.node(node)?.bounds();
        let mut steps: Vec<_> = (-GRID..=GRID)
            .flat_map(|x| (-GRID..=GRID).map(move |y| (x, y)))
            .collect();
        steps.sort_by_key(|(x, y)| x * x + y * y);
        let local = |&(x, y): &(i32, i32)| {
            bounds.center() + vec2(x as f32, y as f32) * bounds.size() / (2 * GRID + 1) as f32
        };
        let (layer, world) = (stage.world_layer(node)?, stage.world_transform(node)?);
        let views = stage
            .views()
            .filter_map(|view| stage.view_transform(view, layer).ok());
        let mut points = views.flat_map(|view| {
            steps
                .iter()
                .map(move |step| (view * world).transform_point2(local(step)))
        });
        Ok(points.find(reaches))
    }
}
