//! What each case does, as a list of steps.

use stage_core::glam::{UVec2, Vec2, uvec2};
use stage_core::{Color, Image, Rect};
use stage_input::{Event, Key, MouseButton, PadId};

use super::Action;
use crate::{CursorImage, CursorShape, Request, Rumble};

/// The window's size in pixels.
pub(super) const SIZE: UVec2 = uvec2(240, 160);

/// One run of a game that checks a host.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Case {
    /// The window opens with its title and size, and shows each new picture the right way up and in
    /// the right colours. The run ends in order when the game quits.
    Draws,
    /// Keys, the mouse and its wheel reach the game, in order and in pixels.
    Input,
    /// A game that draws on demand gets a frame when it asks for one, and when input comes.
    OnDemand,
    /// The host sleeps while the game has nothing to draw.
    Sleeps,
    /// The host goes on drawing after every kind of request, whether or not it does as asked.
    SurvivesRequests,
    /// The game's error ends the run, and comes back as it was.
    Fails,
    /// The close button ends the run, but not while the game wants to be asked.
    Closes,
    /// Typed text and the mouse's side buttons reach the game.
    MoreInput,
    /// The game can change the window's title and size, and is told of the size.
    Changes,
    /// What the game copies, it can paste.
    Clipboard,
}

impl Case {
    /// What every host with a window must pass.
    pub const REQUIRED: &[Self] = Self::ALL.split_at(7).0;

    /// Those, and the cases for what a small host may leave out. Our own hosts pass them all.
    pub const ALL: &[Self] = &[
        Self::Draws,
        Self::Input,
        Self::OnDemand,
        Self::Sleeps,
        Self::SurvivesRequests,
        Self::Fails,
        Self::Closes,
        Self::MoreInput,
        Self::Changes,
        Self::Clipboard,
    ];
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    /// Draws this colour in the top left quarter, and waits until the player sees it there alone.
    Show([u8; 3]),
    Act(Action),
    Ask(Request),
    /// Waits for an event, and passes over any others before it.
    Expect(Event),
    /// Asks for no frame until an event comes, which the player then sends.
    WakeBy(Action),
    /// Draws nothing for a while, and counts the frames that are offered meanwhile.
    Rest,
    Fail,
    /// Stays as it is until the run is ended from outside.
    Linger,
}

pub(super) fn steps(case: Case, title: &str) -> Vec<Step> {
    use Step::*;

    let (orange, blue) = ([255, 128, 0], [0, 64, 255]);
    let spot = uvec2(200, 30);
    // Without a window manager, the keyboard follows the mouse.
    let reach = [
        Act(Action::MoveMouse(spot + 9)),
        Act(Action::MoveMouse(spot)),
        Expect(Event::MouseMove(spot.as_vec2())),
        Act(Action::Focus),
    ];
    let tap = |key| {
        [
            Act(Action::Tap(key)),
            Expect(Event::KeyDown(key)),
            Expect(Event::KeyUp(key)),
        ]
    };
    let click = |button| {
        let (down, up) = (Event::MouseDown(button), Event::MouseUp(button));
        [Act(Action::Click(button)), Expect(down), Expect(up)]
    };
    let rest = match case {
        Case::Draws => vec![Show(blue)],
        Case::Input => [
            &reach[..],
            &tap(Key::A),
            &tap(Key::Up),
            &tap(Key::Space),
            &click(MouseButton::Left),
            &click(MouseButton::Right),
            &[Act(Action::ScrollUp), Expect(Event::Wheel(Vec2::Y))],
        ]
        .concat(),
        Case::OnDemand => [&reach[..], &[WakeBy(Action::Tap(Key::B)), Show(blue)]].concat(),
        Case::Sleeps => vec![Rest, Show(blue)],
        Case::SurvivesRequests => (every_request(title).into_iter().map(Ask))
            .chain([Show(blue)])
            .collect(),
        Case::Fails => vec![Fail],
        Case::Closes => {
            let refused = [
                Act(Action::Close),
                Expect(Event::CloseRequested),
                Show(blue),
            ];
            let granted = [
                Ask(Request::AskBeforeClosing(false)),
                Act(Action::Close),
                Linger,
            ];
            [
                &reach[..],
                &[Ask(Request::AskBeforeClosing(true))],
                &refused,
                &granted,
            ]
            .concat()
        }
        Case::MoreInput => [
            &reach[..],
            &[Act(Action::Tap(Key::Q)), Expect(Event::Text('q'))],
            &click(MouseButton::Back),
            &click(MouseButton::Forward),
        ]
        .concat(),
        Case::Changes => {
            let size = uvec2(300, 200);
            let resize = [
                Ask(Request::Size(size)),
                Expect(Event::Resized(size.as_vec2())),
            ];
            let retitle = Ask(Request::Title(format!("{title} (changed)")));
            [&resize[..], &[retitle, Show(blue)]].concat()
        }
        Case::Clipboard => {
            let text = "Ünïcode 文字 <b>\"&\"</b>".to_owned();
            let copy = Ask(Request::Copy(text.clone()));
            [
                &reach[..],
                &[copy, Ask(Request::Paste), Expect(Event::Paste(text))],
            ]
            .concat()
        }
    };
    [vec![Show(orange)], rest].concat()
}

/// They leave the window as it was.
fn every_request(title: &str) -> Vec<Request> {
    let image = Image::filled(uvec2(5, 3), Color::RED).ok();
    let image = image.and_then(|image| CursorImage::new(image, uvec2(4, 2)).ok());
    let shapes = CursorShape::ALL.iter().rev().map(|&shape| shape.into());
    let cursors = image.map(Into::into).into_iter().chain(shapes);
    let toggled = [true, false].into_iter().flat_map(|on| {
        [
            Request::CursorVisible(!on),
            Request::MouseGrab(on),
            Request::TextInput(on.then_some(Rect::new(-9e9, 5.0, 0.0, 9e9))),
            Request::AcceptFiles(on),
            Request::AskBeforeClosing(on),
        ]
    });
    let others = [
        Request::Title(title.into()),
        Request::Fullscreen(false),
        Request::Copy(String::new()),
        Request::Paste,
        Request::Rumble(PadId(200), Rumble::new(1.0, 1.0, 0.1)),
    ];
    cursors
        .map(Request::Cursor)
        .chain(toggled)
        .chain(others)
        .collect()
}
