//! What a resumed run does to recordings and saves.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::Path;

use stage::prelude::*;
use stage::save::Saves;

use super::{Ticks, recorded, resumed, start};
use crate::probe::{Probe, app, scratch};
use crate::replay::Runs;

#[test]
fn a_recording_that_is_cut_off_anywhere_resumes_after_its_last_whole_tick() {
    let path = recorded("cut", "Right:1-3", 4);
    let text = fs::read_to_string(&path).unwrap();
    for end in text.find("Tick").unwrap()..text.len() {
        fs::write(&path, &text[..end]).unwrap();
        let is_tick = |line: &&str| line.starts_with("Tick") && line.ends_with(')');
        let whole = text[..end].lines().filter(is_tick).count();
        let runtime = resumed(&path).start::<Probe>().unwrap();
        assert_eq!(runtime.ticks(), whole as u64, "{}", &text[..end]);
    }
}

#[test]
fn a_recording_is_replaced_only_once_the_player_has_taken_over() {
    let folder = scratch("resume-in-place");
    fs::create_dir(&folder).unwrap();
    let path = folder.join("run.replay");
    fs::rename(recorded("in-place", "Right:1-3", 9), &path).unwrap();
    let before = fs::read(&path).unwrap();
    let in_place = || resumed(&path).record(folder.join("../resume-in-place/run.replay"));
    let is_untouched = || {
        let files = fs::read_dir(&folder).unwrap().count();
        (fs::read(&path).unwrap(), files) == (before.clone(), 1)
    };

    let faults: [fn(&mut Context) -> Result; 3] = [
        |_| Err(Error::new("it broke")),
        |_| resume_unwind(Box::new(())),
        |ctx| {
            ctx.quit();
            Ok(())
        },
    ];
    for fault in faults {
        let tick = |ctx: &mut Context| if ctx.tick() == 8 { fault(ctx) } else { Ok(()) };
        let outcome = catch_unwind(AssertUnwindSafe(|| start(in_place(), tick).is_ok()));
        assert!(!outcome.unwrap_or(false) && is_untouched());
    }
    let short = in_place().ticks(4).start::<Probe>().unwrap();
    assert!(short.is_over() && short.ticks() == 4);
    short.abort().unwrap();
    assert!(is_untouched());

    let mut runtime = in_place().start::<Probe>().unwrap();
    runtime.step(2).unwrap();
    // As when it is killed, nothing closes the file.
    drop(runtime);
    assert_eq!(resumed(&path).start::<Probe>().unwrap().ticks(), 11);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

/// Adds one to the save on every tick.
fn count(ctx: &mut Context) -> Result {
    let runs = ctx.saves.load_or_default::<Runs>("runs").0 + 1;
    ctx.hash_state(&runs);
    Ok(ctx.saves.store("runs", &Runs(runs))?)
}

fn stored(folder: &Path) -> u32 {
    Saves::in_folder(folder).load_or_default::<Runs>("runs").0
}

#[test]
fn saves_are_written_once_and_are_real_again_after_the_handover() {
    for chosen_in_ready in [false, true] {
        let (folder, path) = (scratch("resume-saves"), scratch("resume-saves.replay"));
        let run = |app: App| {
            let app = app.saves(if chosen_in_ready {
                Saves::in_memory()
            } else {
                Saves::in_folder(&folder)
            });
            let runtime = app.start_with(|ctx| {
                if chosen_in_ready {
                    ctx.saves = Saves::in_folder(&folder);
                }
                Ok(Ticks(count))
            });
            runtime.unwrap()
        };
        let mut first = run(app().record(&path));
        first.step(3).and_then(|()| first.abort()).unwrap();
        let mut second = run(app().resume(&path).record(&path));
        assert_eq!((second.ticks(), stored(&folder)), (3, 3));
        second.step(2).and_then(|()| second.abort()).unwrap();
        assert_eq!(stored(&folder), 5);

        if !chosen_in_ready {
            let mut replay = run(app().replay(&path));
            replay.step(u64::MAX).unwrap();
            assert_eq!((replay.ticks(), stored(&folder)), (5, 5));
        }
    }
}
