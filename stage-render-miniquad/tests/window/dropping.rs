use crate::harness::{dropped, in_child, with_remote};
use crate::xlib::Client;

#[test]
#[ignore = "needs a display"]
fn a_drag_of_files_is_taken_and_a_drag_of_text_is_turned_down() {
    in_child(&[], || {
        with_remote(|remote| {
            let (source, target) = (Client::connect(), remote.id.parse().unwrap());
            let tell = |kind, [second, third]: [_; 2]| {
                source.tell(target, false, kind, [source.window, second, third, 0, 0]);
            };
            source.own(c"XdndSelection");
            for (format, accepted) in [(c"UTF8_STRING", 0), (c"text/uri-list", 1)] {
                let version = 5 << 24;
                tell(c"XdndEnter", [version, source.atom(format)]);
                tell(c"XdndPosition", [0, 0]);
                assert_eq!(source.hear(c"XdndStatus")[1], accepted);
                tell(c"XdndDrop", [0, 0]);
                if accepted == 1 {
                    source.serve("file:///my%20levels/\r\nfile:///caf%C3%A9.png\r\n");
                }
                assert_eq!(source.hear(c"XdndFinished")[1], accepted);
            }
            assert_eq!(
                remote.events_until(dropped("/café.png")),
                [dropped("/my levels/")]
            );
        });
    });
}
