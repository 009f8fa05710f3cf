//! A stick and buttons on the screen, which drive the game's own actions and axes.

mod button;
mod finger;
mod stick;

use stage_core::glam::Vec2;
use stage_core::{
    PointerButton::Primary, PointerEventKind as Kind, PointerId, Rect, Stage, StateHasher,
};
use stage_input::{Device, Touch};

use self::button::Button;
pub use self::button::{touch_axis_button, touch_button};
use self::finger::{Finger, Fingers};
use self::stick::Stick;
pub use self::stick::{TouchStick, touch_stick};
use crate::error::check_length;
use crate::tree::{Control, Cx, El, Member, Pointer, Tree};
use crate::ui::read::from_screen;
use crate::{Result, UiError, Widget, stack};

/// Says how a group of [`touch_controls`] behaves.
#[derive(Clone, Debug)]
#[must_use]
pub struct TouchGroup {
    waits_for_touch: bool,
    reach: f32,
}

impl TouchGroup {
    /// It always shows, and the mouse works it as a finger does.
    pub fn always_shown() -> Self {
        Self {
            waits_for_touch: false,
            reach: 16.0,
        }
    }

    /// It shows once the player touches the screen, and hides again when they take up keys, the
    /// mouse or a pad.
    pub fn shown_on_touch() -> Self {
        Self {
            waits_for_touch: true,
            ..Self::always_shown()
        }
    }

    /// Sets how far beside a control a finger still works it, as nobody looks at their thumbs. It is
    /// 16 units by default. The nearest control gets the finger.
    pub fn reach(mut self, reach: f32) -> Self {
        self.reach = reach;
        self
    }
}

/// A [`stack`] that holds [sticks](touch_stick) and [buttons](touch_button), and shares the fingers
/// out among them. Put it in a [HUD](crate::Ui::hud), and update that before the game reads its input.
///
/// A finger can slide from one of its buttons to the next. They take no focus, and stay where they are
/// in a right-to-left language.
///
/// ```
/// use stage_ui::{Anchor, TouchGroup, TouchStick, Widget, touch_button, touch_controls, touch_stick};
///
/// let controls: Widget<()> = touch_controls(TouchGroup::shown_on_touch(), [
///     touch_stick(TouchStick::axes("x", "y")).anchor(Anchor::BOTTOM_LEFT),
///     touch_button("jump", "Jump").anchor(Anchor::BOTTOM_RIGHT),
/// ]);
/// ```
pub fn touch_controls<Id>(
    group: TouchGroup,
    children: impl IntoIterator<Item = Widget<Id>>,
) -> Widget<Id> {
    (stack(children).with_kind("touch_controls").left_to_right()).with_control(Group {
        settings: group,
        fingers: Fingers::default(),
        members: Vec::new(),
    })
}

#[derive(Clone)]
struct Group {
    settings: TouchGroup,
    fingers: Fingers,
    /// Its sticks and buttons, listed anew in each tick.
    members: Vec<El>,
}

fn is_member(tree: &Tree, el: El) -> bool {
    matches!(tree[el].spec.kind, "touch_button" | "touch_stick")
}

fn group_of(tree: &Tree, el: El) -> Result<El> {
    let group = (tree.lineage(el)).find(|&it| tree[it].spec.kind == "touch_controls");
    group.ok_or(UiError::OutsideTouchControls)
}

/// Whether a finger came down in this tick on a widget of any interface.
fn is_on_widget(stage: &Stage, touch: &Touch) -> bool {
    let own = (PointerId::Touch(touch.id), Kind::Press(Primary));
    let mut presses = (stage.pointer_events().iter()).filter(|it| (it.pointer, it.kind) == own);
    presses.any(|press| {
        let above = stage.ancestors(press.node).into_iter().flatten();
        (above.chain([press.node])).any(|node| stage.data::<Member>(node).is_some())
    })
}

fn set_held(cx: &mut Cx<'_>, el: El, is_held: bool) -> Result {
    match std::mem::replace(&mut cx.tree[el].spec.role.held, is_held) == is_held {
        true => Ok(()),
        false => cx.restyle(el),
    }
}

impl Group {
    /// Only the node is hidden. The layout stays, so the touch that shows a control can work it too.
    fn sync_visible(&self, cx: &mut Cx<'_>, el: El) -> Result {
        let is_in_use = cx.input.latest_device() == Some(Device::Touch) || !self.fingers.is_empty();
        let shows = !cx.tree[el].spec.hidden && (is_in_use || !self.settings.waits_for_touch);
        if cx.stage.node(cx.tree[el].node)?.visible() != shows {
            cx.stage.node_mut(cx.tree[el].node)?.set_visible(shows);
        }
        Ok(())
    }

    /// A finger beside the picture, as on a wide phone, counts as on its edge.
    fn nearest(cx: &Cx<'_>, among: impl Iterator<Item = El>, at: Vec2, reach: f32) -> Option<El> {
        let at = at.min(cx.screen).max(Vec2::ZERO);
        let distances = among.filter(|&el| cx.is_usable(el)).filter_map(|el| {
            let local = from_screen(cx.stage, cx.tree[el].node, at)?;
            let distance = local.distance(local.min(cx.tree[el].size()).max(Vec2::ZERO));
            (distance <= reach).then_some((el, distance))
        });
        (distances.min_by(|a, b| a.1.total_cmp(&b.1))).map(|(el, _)| el)
    }

    /// A stick keeps its finger, and any other finger is on the nearest button.
    fn assign_fingers(&mut self, cx: &mut Cx<'_>) {
        let (members, reach) = (self.members.iter().copied(), self.settings.reach);
        let is_loose = |touch: &&Touch| touch.pressed && !is_on_widget(cx.stage, touch);
        for touch in cx.input.touches().iter().filter(is_loose) {
            if let Some(el) = Self::nearest(cx, members.clone(), touch.start, reach) {
                self.fingers.push(Finger::beside(touch, cx.tree[el].node));
            }
        }
        self.fingers.follow(cx.input);
        let is_button = |&el: &El| cx.tree[el].spec.kind == "touch_button";
        for finger in self.fingers.iter_mut().filter(|finger| !finger.is_new) {
            let on = finger.on.and_then(|node| cx.element_of(node));
            if on.is_none_or(|el| is_button(&el)) {
                let nearest =
                    Self::nearest(cx, members.clone().filter(is_button), finger.pos, reach);
                finger.on = nearest.map(|el| cx.tree[el].node);
            }
        }
    }
}

impl Control for Group {
    fn check(&self) -> Result {
        check_length("the reach of touch controls", self.settings.reach)
    }

    fn start(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        cx.tree.wake(el);
        self.sync_visible(cx, el)
    }

    /// The game may have set its visibility, which shows the node.
    fn arrange(&mut self, cx: &mut Cx<'_>, el: El) -> Result {
        self.sync_visible(cx, el)
    }

    fn pointer(&mut self, cx: &mut Cx<'_>, el: El, pointer: &Pointer) -> Result<bool> {
        let member = (cx.tree.lineage(pointer.origin)).find(|&it| is_member(cx.tree, it));
        match (pointer.kind, member) {
            (Kind::Press(Primary), Some(member)) => {
                let local = Rect::from_pos_size(cx.local(el, pointer.world), Vec2::ZERO);
                let (start, on) = (cx.to_screen(el, local).min, cx.tree[member].node);
                self.fingers.push(Finger::on(pointer.id, start, on));
                cx.capture(pointer.id, el);
            }
            (Kind::Release(Primary), _) => self.fingers.lift(pointer.id),
            (Kind::Cancel(Primary), _) => self.fingers.cancel(pointer.id),
            _ => {}
        }
        Ok(member.is_some())
    }

    fn tick(&mut self, cx: &mut Cx<'_>, el: El) -> Result<bool> {
        self.sync_visible(cx, el)?;
        self.members.clear();
        cx.tree.find(el, &mut |it| {
            let is_own = is_member(cx.tree, it) && group_of(cx.tree, it) == Ok(el);
            self.members.extend(is_own.then_some(it));
            false
        });
        self.assign_fingers(cx);
        for &member in &self.members {
            let node = Some(cx.tree[member].node).filter(|_| cx.is_usable(member));
            let fingers = (self.fingers.iter()).filter(|it| node.is_some() && it.on == node);
            cx.call_as(member, |it: &mut Button, cx| {
                it.drive(cx, member, fingers.clone())
            })?;
            cx.call_as(member, |it: &mut Stick, cx| {
                it.drive(cx, member, fingers.clone().next())
            })?;
        }
        cx.state.requests.frame |= !self.fingers.is_empty();
        self.fingers.end_tick();
        Ok(true)
    }

    fn hash(&self, hasher: &mut StateHasher) {
        for finger in self.fingers.iter() {
            hasher.add(&(finger.start, finger.pos));
        }
    }
}
