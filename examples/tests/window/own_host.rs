//! The host of the example `host`, on the suite for hosts.

#[path = "../../src/bin/host/events.rs"]
mod events;
#[path = "../../src/bin/host/window.rs"]
mod window;

use std::env;
use std::process::Command;

use stage::prelude::*;
use stage_host::suite::{self, Action, Case, Player, Xdotool};
use winit::event_loop::EventLoop;
use winit::platform::x11::EventLoopBuilderExtX11;

use crate::support::{example, outcome};

const CASE: &str = "STAGE_HOST_CASE";

/// There is no window manager here to press the close button.
struct WithNoManager;

impl Player for WithNoManager {
    fn act(&mut self, title: &str, action: Action) -> Result<(), String> {
        if action != Action::Close {
            return Xdotool.act(title, action);
        }
        let found = Command::new("xdotool")
            .args(["search", "--name", title])
            .output();
        let id = String::from_utf8(found.unwrap().stdout).unwrap();
        crate::x11::ask_to_close(id.trim().parse().unwrap());
        Ok(())
    }

    fn look(&mut self, title: &str, pixel: UVec2) -> Result<Option<[u8; 3]>, String> {
        Xdotool.look(title, pixel)
    }
}

#[test]
#[ignore = "needs a display"]
fn the_examples_host_passes_what_is_required() {
    if let Ok(index) = env::var(CASE) {
        let case = Case::REQUIRED[index.parse::<usize>().unwrap()];
        let mut builder = EventLoop::builder();
        builder.with_any_thread(true);
        return suite::check(case, window::SoftHost(builder), WithNoManager).unwrap();
    }
    // winit wants a process of its own for each window.
    for index in 0..Case::REQUIRED.len() {
        let mut child = Command::new("timeout");
        child.arg("120").arg(env::current_exe().unwrap());
        child.args([
            "--ignored",
            "--test-threads=1",
            "own_host::the_examples_host",
        ]);
        let output = child.env(CASE, index.to_string()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stdout);
        assert!(said.contains("1 passed"), "{said}");
    }
}

#[test]
#[ignore = "needs a display"]
fn a_game_on_its_own_host_keeps_the_flags_but_for_the_renderer() {
    assert_eq!(
        outcome(&mut example("host", "--ticks 10")),
        (0, String::new())
    );
    let (code, said) = outcome(&mut example("host", "--renderer soft"));
    assert!(
        code == 2 && said.contains("there is no flag --renderer"),
        "{said}"
    );
}
