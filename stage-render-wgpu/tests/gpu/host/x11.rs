//! What needs another program on the same X server.

use std::io::Write;
use std::process::{Command, Stdio};

use stage_core::glam::{Vec2, uvec2, vec2};
use stage_core::{Image, Rect};
use stage_host::{Request, WindowSettings};
use stage_input::{DroppedFile, Event, Key, MouseButton};
use stage_render_soft::suite::SIZE;
use stage_render_wgpu::WgpuHost;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    self, AtomEnum, ClientMessageEvent, ConnectionExt, EventMask, GrabMode,
};
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{CURRENT_TIME, NONE};

use super::desktop::{Desktop, eventually, run, xdotool};
use super::puppet::{PINK, TITLE, drive, drive_with, settings};
use super::{in_child, in_children};

fn window() -> u32 {
    xdotool(&format!("search --onlyvisible --name ^{TITLE}$"))
        .parse()
        .unwrap()
}

impl Desktop {
    fn atom(&self, name: &str) -> u32 {
        self.server
            .intern_atom(false, name.as_bytes())
            .unwrap()
            .reply()
            .unwrap()
            .atom
    }

    fn property(&self, name: &str) -> Vec<u8> {
        let request =
            (self.server).get_property(false, window(), self.atom(name), AtomEnum::ANY, 0, 99);
        request.unwrap().reply().unwrap().value
    }

    /// Sends a message about the game's window, to that window or to the window manager.
    fn message(&self, to: u32, name: &str, data: [u32; 5]) {
        let mask = if to == self.root {
            EventMask::SUBSTRUCTURE_REDIRECT
        } else {
            EventMask::NO_EVENT
        };
        let event = ClientMessageEvent::new(32, window(), self.atom(name), data);
        self.server
            .send_event(false, to, mask, event)
            .unwrap()
            .check()
            .unwrap();
    }
}

#[test]
#[ignore = "needs a display"]
fn a_short_grab_of_the_keyboard_is_no_loss_of_focus_but_a_long_one_and_minimising_are() {
    in_child(&[], || {
        drive(|remote| {
            let (Desktop { server, root, .. }, _) = (&remote.desktop, remote.appear());
            xdotool("keydown w keydown d");
            remote.until(&Event::KeyDown(Key::D));
            let grab =
                server.grab_keyboard(false, *root, CURRENT_TIME, GrabMode::ASYNC, GrabMode::ASYNC);
            assert_eq!(
                grab.unwrap().reply().unwrap().status,
                xproto::GrabStatus::SUCCESS
            );
            xdotool("keyup d");
            server
                .ungrab_keyboard(CURRENT_TIME)
                .unwrap()
                .check()
                .unwrap();
            let before = remote.until(&Event::KeyUp(Key::D));
            xdotool("keyup w");
            let is_wrong = |event: &Event| matches!(event, Event::FocusLost | Event::KeyUp(_));
            assert!(!before.iter().any(is_wrong), "{before:?}");
            remote.until(&Event::KeyUp(Key::W));

            // A screen locker keeps its grab.
            let grab =
                server.grab_keyboard(false, *root, CURRENT_TIME, GrabMode::ASYNC, GrabMode::ASYNC);
            grab.unwrap().reply().unwrap();
            remote.until(&Event::FocusLost);
            server
                .ungrab_keyboard(CURRENT_TIME)
                .unwrap()
                .check()
                .unwrap();
            remote.until(&Event::FocusGained);

            let id = window();
            xdotool(&format!("windowminimize {id}"));
            remote.until(&Event::FocusLost);
            xdotool(&format!("windowactivate {id}"));
            remote.until(&Event::FocusGained);
            remote.see(PINK, SIZE);
        });
    });
}

/// Puts the US layout back when it is dropped.
struct OtherLayout;

impl Drop for OtherLayout {
    fn drop(&mut self) {
        run("setxkbmap us");
    }
}

#[test]
#[ignore = "needs a display"]
fn switching_to_a_second_layout_changes_a_label_and_no_plain_key() {
    in_child(&[], || {
        xdotool("key shift");
        let _layout = (run("setxkbmap us,ru"), OtherLayout);
        drive(|remote| {
            remote.appear();
            // xdotool switches to the layout that has the letter.
            xdotool("key Cyrillic_be");
            remote.until(&Event::PhysicalKeyDown {
                physical: Key::Comma,
                logical: None,
                key: Some(Key::Comma),
            });
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_french_keyboard_has_places_digits_and_dead_keys_with_or_without_text_input() {
    in_child(&[("LC_ALL", "C.UTF-8")], || {
        // The server forgets the layout when the first key comes from xdotool's keyboard.
        xdotool("key shift");
        let _layout = (run("setxkbmap fr"), OtherLayout);
        drive(|remote| {
            remote.appear();
            xdotool("key 25 10");
            let before = remote.until(&Event::KeyUp(Key::Digit1));
            let z = Event::PhysicalKeyDown {
                physical: Key::W,
                logical: Some(Key::Z),
                key: Some(Key::Z),
            };
            assert!(
                before.contains(&z) && before.contains(&Event::Text('&')),
                "{before:?}"
            );
            for caret in [None, Some(Rect::from_size(vec2(2.0, 12.0)))] {
                remote.ask(Request::TextInput(caret));
                xdotool("key ctrl+54 34 26 65");
                let mut typed = remote.until(&Event::Text(' '));
                typed.retain(|event| matches!(event, Event::Text(_)));
                assert_eq!(typed, [Event::Text('ê')], "{caret:?}");
            }
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_notch_counts_once_and_a_button_released_outside_is_released() {
    in_child(&[], || {
        drive(|remote| {
            remote.point_at(remote.appear(), uvec2(9, 9));
            xdotool("click 4 click 5 click 7 mousedown 1 mousemove 1 1199 mouseup 1");
            let mut turns = remote.until(&Event::MouseUp(MouseButton::Left));
            turns.retain(|event| matches!(event, Event::Wheel(_)));
            assert_eq!(turns, [Vec2::Y, Vec2::NEG_Y, Vec2::X].map(Event::Wheel));
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_grabbed_mouse_moves_without_limit_and_is_let_go_where_it_was() {
    in_child(&[], || {
        drive(|remote| {
            let corner = remote.appear();
            remote.point_at(corner, uvec2(40, 30));
            remote.ask(Request::MouseGrab(true));
            xdotool(
                "mousemove_relative 500 0 mousemove_relative 500 0 mousemove_relative 500 7 click 1",
            );
            let motions = [0.0, 0.0, 7.0].map(|y| Event::RawMotion(vec2(500.0, y)));
            assert_eq!(remote.until(&Event::MouseDown(MouseButton::Left)), motions);
            let is_at = |x, y| {
                let (found, place) = (xdotool("getmouselocation"), corner + uvec2(x, y));
                found
                    .starts_with(&format!("x:{} y:{} ", place.x, place.y))
                    .then_some(())
                    .ok_or(found)
            };
            eventually(|| is_at(SIZE.x - 1, 37));
            remote.ask(Request::MouseGrab(false));
            eventually(|| is_at(40, 30));
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn fullscreen_that_the_window_manager_gave_is_heard_of_and_can_be_left() {
    in_child(&[], || {
        drive(|remote| {
            let (desktop, _) = (&remote.desktop, remote.appear());
            let add = [1, desktop.atom("_NET_WM_STATE_FULLSCREEN"), 0, 2, 0];
            desktop.message(desktop.root, "_NET_WM_STATE", add);
            remote.until(&Event::FullscreenChanged(true));
            remote.ask(Request::Fullscreen(false));
            remote.until(&Event::FullscreenChanged(false));
            remote.see(PINK, SIZE);
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn at_175_percent_a_game_has_every_pixel_or_is_stretched_as_it_asks() {
    in_children(2, &[("WINIT_X11_SCALE_FACTOR", "1.75")], |case| {
        let (high_dpi, dense) = (case == 0, uvec2(336, 224));
        let outcome = drive_with(
            WgpuHost::new(),
            WindowSettings {
                high_dpi,
                ..settings()
            },
            |remote| {
                remote.paint(PINK);
                let corner = remote.see(PINK, dense);
                assert_eq!(remote.size(), if high_dpi { dense } else { SIZE });
                xdotool(&format!("mousemove {} {}", corner.x + 70, corner.y + 35));
                let before = remote.until(&Event::MouseMove(if high_dpi {
                    vec2(70.0, 35.0)
                } else {
                    vec2(40.0, 20.0)
                }));
                assert_eq!(before.contains(&Event::ScaleChanged(1.75)), high_dpi);
            },
        );
        outcome.unwrap();
    });
}

#[test]
#[ignore = "needs a display"]
fn the_window_manager_is_given_the_class_the_icon_and_a_fixed_size() {
    in_child(&[], || {
        let icon = Image::from_rgba(uvec2(1, 1), vec![10, 20, 30, 255]).ok();
        let settings = WindowSettings {
            app_id: "org.example.Game".into(),
            icon,
            resizable: false,
            ..settings()
        };
        let outcome = drive_with(WgpuHost::new(), settings, |remote| {
            remote.appear();
            let words = |name| {
                Vec::from_iter(
                    remote
                        .desktop
                        .property(name)
                        .as_chunks()
                        .0
                        .iter()
                        .map(|&word| u32::from_ne_bytes(word)),
                )
            };
            assert!(
                remote
                    .desktop
                    .property("WM_CLASS")
                    .starts_with(b"org.example.Game\0org.example.Game")
            );
            assert_eq!(words("_NET_WM_ICON"), [1, 1, 0xff0a_141e]);
            assert_eq!(
                words("WM_NORMAL_HINTS")[5..9],
                [SIZE.x, SIZE.y, SIZE.x, SIZE.y]
            );
        });
        outcome.unwrap();
    });
}

#[test]
#[ignore = "needs a display"]
fn the_clipboard_is_shared_with_other_programs() {
    in_child(&[], || {
        drive(|remote| {
            remote.ask(Request::Paste);
            remote.until(&Event::Paste(String::new()));
            let mut xclip = Command::new("xclip");
            xclip
                .args(["-quiet", "-selection", "clipboard"])
                .stdin(Stdio::piped())
                .stderr(Stdio::null());
            let mut xclip = xclip.spawn().unwrap();
            xclip
                .stdin
                .take()
                .unwrap()
                .write_all("señal".as_bytes())
                .unwrap();
            let (server, clipboard) = (&remote.desktop.server, remote.desktop.atom("CLIPBOARD"));
            let owner = || {
                server
                    .get_selection_owner(clipboard)
                    .unwrap()
                    .reply()
                    .unwrap()
                    .owner
            };
            eventually(|| (owner() != NONE).then_some(()).ok_or("no owner"));
            remote.ask(Request::Paste);
            remote.until(&Event::Paste("señal".into()));

            remote.ask(Request::Copy("答え".into()));
            // It ends when it no longer owns the clipboard.
            xclip.wait().unwrap();
            assert_eq!(run("xclip -out -selection clipboard"), "答え");
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn a_dropped_file_arrives_with_its_contents() {
    in_child(&[], || {
        drive(|remote| {
            let path = std::env::temp_dir()
                .canonicalize()
                .unwrap()
                .join(format!("dropped-{}.txt", std::process::id()));
            std::fs::write(&path, "cargo").unwrap();
            remote.appear();
            remote.ask(Request::AcceptFiles(true));

            // The steps of XDND, as a file manager takes them.
            let (desktop @ Desktop { server, root, .. }, target) = (&remote.desktop, window());
            let (source, list) = (server.generate_id().unwrap(), desktop.atom("text/uri-list"));
            let class = xproto::WindowClass::INPUT_ONLY;
            server
                .create_window(
                    0,
                    source,
                    *root,
                    0,
                    0,
                    1,
                    1,
                    0,
                    class,
                    0,
                    &Default::default(),
                )
                .unwrap();
            server
                .set_selection_owner(source, desktop.atom("XdndSelection"), CURRENT_TIME)
                .unwrap();
            desktop.message(target, "XdndEnter", [source, 5 << 24, list, 0, 0]);
            desktop.message(
                target,
                "XdndPosition",
                [source, 0, 0, CURRENT_TIME, desktop.atom("XdndActionCopy")],
            );
            let asked = loop {
                if let x11rb::protocol::Event::SelectionRequest(asked) =
                    server.wait_for_event().unwrap()
                {
                    break asked;
                }
            };
            let uri = format!("file://{}\r\n", path.display());
            server
                .change_property8(
                    xproto::PropMode::REPLACE,
                    target,
                    asked.property,
                    list,
                    uri.as_bytes(),
                )
                .unwrap();
            let answer = xproto::SelectionNotifyEvent {
                response_type: xproto::SELECTION_NOTIFY_EVENT,
                requestor: target,
                selection: asked.selection,
                target: list,
                property: asked.property,
                ..Default::default()
            };
            server
                .send_event(false, target, EventMask::NO_EVENT, answer)
                .unwrap();
            desktop.message(target, "XdndDrop", [source, 0, CURRENT_TIME, 0, 0]);

            let name = path.file_name().unwrap().to_str().unwrap().to_owned();
            let mut file = DroppedFile::new(name, Ok(b"cargo".to_vec()));
            file.path = path.to_str().map(String::from);
            remote.until(&Event::FileDropped(Box::new(file)));
            std::fs::remove_file(path).unwrap();
        });
    });
}
