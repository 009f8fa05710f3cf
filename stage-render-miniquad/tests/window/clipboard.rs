use std::io::Write;
use std::process::{Command, Stdio};

use stage_render_miniquad::{Event, Request};

use crate::desktop::{Running, run};
use crate::harness::{Remote, eventually, in_child, with_remote};
use crate::xlib::Client;

const PASTE_ELSEWHERE: &str = "xclip -selection clipboard -out";

fn expect_paste(remote: &Remote, text: &str) {
    remote.ask(|window| window.apply(Request::Paste));
    remote.events_until(Event::Paste(text.into()));
}

#[test]
#[ignore = "needs a display"]
fn text_goes_both_ways_through_the_clipboard() {
    in_child(&[], || {
        with_remote(|remote| {
            expect_paste(remote, "");
            // xclip sends a text as long as the second in parts.
            for text in ["née 日本\n".into(), "é".repeat(Event::MAX_TEXT_BYTES / 2)] {
                remote.apply(Request::Copy(text.clone()));
                assert!(run(PASTE_ELSEWHERE) == text);
                expect_paste(remote, &text);

                let text = text.replace('é', "ü");
                let mut xclip = Command::new("xclip");
                xclip.args(["-selection", "clipboard", "-quiet"]);
                let xclip = xclip
                    .stdin(Stdio::piped())
                    .stdout(Stdio::null())
                    .stderr(Stdio::null());
                let mut xclip = Running(xclip.spawn().unwrap());
                xclip
                    .0
                    .stdin
                    .take()
                    .unwrap()
                    .write_all(text.as_bytes())
                    .unwrap();
                eventually("xclip to copy", || run(PASTE_ELSEWHERE) == text);
                expect_paste(remote, &text);
            }
        });
    });
}

#[test]
#[ignore = "needs a display"]
fn keys_arrive_while_the_owner_of_the_clipboard_is_slow() {
    in_child(&[], || {
        with_remote(|remote| {
            let owner = Client::connect();
            owner.own(c"CLIPBOARD");
            remote.apply(Request::Paste);
            assert_eq!(remote.typed_by("key a"), "a");
            owner.serve("at last");
            remote.events_until(Event::Paste("at last".into()));
        });
    });
}
