use std::sync::{Arc, Mutex, MutexGuard};

use serde::{Deserialize, Serialize};

use crate::storage::{Lock, Memory, Storage};
use crate::{Save, SaveError, SaveErrorKind, Saves, format};

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
struct Score(u64);

impl Save for Score {
    const VERSION: u32 = 1;
}

/// A storage that counts its uses, can fail, and outlives the saves.
#[derive(Clone, Debug, Default)]
struct Disk(Arc<Mutex<State>>);

#[derive(Debug, Default)]
struct State {
    memory: Memory,
    reads: usize,
    writes: usize,
    /// A file that can be neither read nor written.
    broken: Option<&'static str>,
}

impl Disk {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    fn saves(&self) -> Saves {
        Saves::new(self.clone())
    }

    fn score(&self, slot: &str) -> Option<u64> {
        score(&mut self.saves(), slot)
    }

    fn put(&self, file: &str, bytes: impl Into<Vec<u8>>) {
        self.state().memory.0.insert(file.into(), bytes.into());
    }

    fn open(&self, file: &str, writes: bool) -> Result<MutexGuard<'_, State>, SaveError> {
        let mut state = self.state();
        if state.broken == Some(file) {
            return Err(SaveError::new(SaveErrorKind::Storage, file));
        }
        state.reads += usize::from(!writes);
        state.writes += usize::from(writes);
        Ok(state)
    }
}

impl Storage for Disk {
    fn describe(&self, file: &str) -> String {
        file.into()
    }

    fn files(&self) -> Result<Vec<String>, SaveError> {
        self.open("", false)?.memory.files()
    }

    fn read(&self, file: &str) -> Result<Option<Vec<u8>>, SaveError> {
        self.open(file, false)?.memory.read(file)
    }

    fn lock(&self) -> Result<Lock, SaveError> {
        Ok(Box::new(()))
    }

    fn write(&mut self, file: &str, bytes: &[u8]) -> Result<(), SaveError> {
        self.open(file, true)?.memory.write(file, bytes)
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), SaveError> {
        self.open(from, true)?.memory.rename(from, to)
    }

    fn remove(&mut self, file: &str) -> Result<(), SaveError> {
        self.open(file, true)?.memory.remove(file)
    }
}

fn score(saves: &mut Saves, slot: &str) -> Option<u64> {
    saves.load::<Score>(slot).unwrap().map(|score| score.0)
}

fn store(saves: &mut Saves, slot: &str, score: u64) {
    saves.store(slot, &Score(score)).unwrap();
}

fn add(saves: &mut Saves, slot: &str, points: u64) {
    let Score(before) = saves.load_or_default(slot);
    store(saves, slot, before + points);
}

#[test]
fn marks_touch_no_file() {
    let disk = Disk::default();
    let mut saves = disk.saves();
    let mark = saves.mark();
    saves.roll_back(&mark);
    saves.settle().unwrap();
    assert_eq!(disk.state().reads, 0);

    // Nor does a store read more than it always did, once the marks are gone.
    drop(mark);
    store(&mut saves, "a", 1);
    assert_eq!(disk.state().reads, 1);
}

#[test]
fn a_tick_that_runs_three_times_counts_once_and_writes_once() {
    let disk = Disk::default();
    let mut saves = disk.saves();
    for _ in 0..48 {
        let mark = saves.mark();
        add(&mut saves, "punches", 1);
        for _ in 0..2 {
            saves.roll_back(&mark);
            add(&mut saves, "punches", 1);
        }
        saves.settle().unwrap();
    }
    assert_eq!(disk.score("punches"), Some(48));
    assert_eq!(disk.state().writes, 48);
}

#[test]
fn writes_wait_for_the_settle_which_puts_back_what_was_dropped() {
    let disk = Disk::default();
    let mut saves = disk.saves();
    store(&mut saves, "changed", 1);
    store(&mut saves, "removed", 2);
    let mark = saves.mark();
    store(&mut saves, "changed", 3);
    store(&mut saves, "made", 4);
    saves.remove("removed").unwrap();

    saves.roll_back(&mark);
    store(&mut saves, "new", 5);
    assert_eq!(saves.slots().unwrap(), ["changed", "new", "removed"]);
    assert_eq!(score(&mut saves, "changed"), Some(1));
    assert_eq!(disk.state().writes, 5);
    saves.settle().unwrap();
    let scores = ["changed", "removed", "made", "new"].map(|slot| disk.score(slot));
    assert_eq!(scores, [Some(1), Some(2), None, Some(5)]);
}

#[test]
fn random_rollbacks_leave_the_files_of_a_run_that_never_rolled_back() {
    const SLOTS: [&str; 3] = ["a", "b", "c"];
    for seed in 0..40_u64 {
        let mut state = seed;
        let mut below = |limit: usize| {
            state = (state.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
            (state >> 33) as usize % limit
        };
        let disk = Disk::default();
        let (mut saves, mut plain) = (disk.saves(), Saves::in_memory());
        let mut marks = vec![(saves.mark(), plain.snapshot().unwrap())];
        // In a rerun, the disk's files and count of writes when it began.
        let mut waiting = None;
        for _ in 0..120 {
            let (slot, points) = (SLOTS[below(3)], below(2) as u64);
            match below(10) {
                0..=2 => [&mut saves, &mut plain].map(|s| add(s, slot, points))[0],
                3 => [&mut saves, &mut plain].map(|s| s.remove(slot).unwrap())[0],
                4 | 5 => marks.push((saves.mark(), plain.snapshot().unwrap())),
                6 if marks.len() > 1 => drop(marks.swap_remove(below(marks.len()))),
                7 => {
                    let (mark, files) = &marks[below(marks.len())];
                    saves.roll_back(mark);
                    plain = Saves::from_snapshot(files.clone());
                    let stored = disk.saves().snapshot().unwrap();
                    waiting.get_or_insert((stored, disk.state().writes));
                }
                _ => {
                    saves.settle().unwrap();
                    if let Some((before, writes)) = waiting.take() {
                        let after = plain.snapshot().unwrap();
                        let differing = SLOTS.iter().filter(|&&s| before.get(s) != after.get(s));
                        assert_eq!(disk.state().writes, writes + differing.count());
                    }
                }
            }
            let expected = plain.snapshot().unwrap();
            assert_eq!(saves.snapshot().unwrap(), expected, "seed {seed}");
            let stored = waiting.as_ref().map_or(&expected, |(before, _)| before);
            assert_eq!(&disk.saves().snapshot().unwrap(), stored, "seed {seed}");
        }
    }
}

#[test]
fn a_run_that_ends_in_a_rerun_keeps_the_saves_of_both() {
    let disk = Disk::default();
    let mut saves = disk.saves();
    store(&mut saves, "returned", 1);
    let mark = saves.mark();
    for (slot, score) in [
        ("repeated", 1),
        ("repeated", 2),
        ("unreached", 3),
        ("returned", 4),
    ] {
        store(&mut saves, slot, score);
    }
    saves.roll_back(&mark);
    for (slot, score) in [("repeated", 1), ("new", 5), ("returned", 1)] {
        store(&mut saves, slot, score);
    }
    drop(saves);
    let scores = ["repeated", "unreached", "new", "returned"].map(|slot| disk.score(slot));
    assert_eq!(scores, [2, 3, 5, 1].map(Some));
}

#[test]
fn a_write_that_fails_in_a_settle_is_kept_and_tried_again() {
    let retries: [fn(Saves); 2] = [|mut saves| saves.settle().unwrap(), drop];
    for retry in retries {
        let disk = Disk::default();
        let mut saves = disk.saves();
        let mark = saves.mark();
        saves.roll_back(&mark);
        store(&mut saves, "a", 1);
        store(&mut saves, "b", 2);
        disk.state().broken = Some("a.ron");
        assert_eq!(saves.settle().unwrap_err().to_string(), "a.ron");
        assert_eq!(
            (score(&mut saves, "a"), disk.score("b")),
            (Some(1), Some(2))
        );
        disk.state().broken = None;
        retry(saves);
        assert_eq!(disk.score("a"), Some(1));
    }
}

#[test]
fn a_corrupt_save_is_kept_aside_once_and_every_run_gets_the_same_error() {
    for first_found_in_rerun in [false, true] {
        let disk = Disk::default();
        disk.put("a.ron", "damaged");
        let mut saves = disk.saves();
        let mark = saves.mark();
        for run in 0..3 {
            if run > 0 || first_found_in_rerun {
                saves.roll_back(&mark);
            }
            let error = saves.load::<Score>("a").unwrap_err().to_string();
            assert!(error.ends_with("it is kept as a.ron.kept-1"), "{error}");
            add(&mut saves, "a", 1);
        }
        saves.settle().unwrap();
        assert_eq!(disk.files().unwrap(), ["a.ron", "a.ron.kept-1"]);
        assert_eq!(disk.read("a.ron.kept-1").unwrap().unwrap(), b"damaged");
        assert_eq!(disk.score("a"), Some(1));
        assert_eq!(disk.state().writes, 2);
    }
}

#[test]
fn a_save_that_was_never_loaded_is_not_lost_to_a_rerun() {
    let disk = Disk::default();
    let mut saves = disk.saves();
    store(&mut saves, "a", 99);
    disk.state().broken = Some("a.ron");
    assert_eq!(saves.load_or_default::<Score>("a"), Score(0));
    disk.state().broken = None;
    let mark = saves.mark();
    assert_eq!(score(&mut saves, "a"), Some(99));
    saves.roll_back(&mark);
    store(&mut saves, "a", 1);
    saves.settle().unwrap();
    assert_eq!(disk.files().unwrap(), ["a.ron", "a.ron.kept-1"]);
}

#[test]
fn what_another_process_stores_is_left_alone_or_put_back() {
    let disk = Disk::default();
    let mut saves = disk.saves();
    let _older = saves.mark();
    store(&mut saves, "a", 1);
    store(&mut saves, "b", 1);
    let mark = saves.mark();
    store(&mut disk.saves(), "a", 2);
    store(&mut disk.saves(), "b", 2);
    store(&mut saves, "b", 3);
    saves.roll_back(&mark);
    saves.settle().unwrap();
    assert_eq!([disk.score("a"), disk.score("b")], [Some(2); 2]);
}

#[test]
fn a_part_of_an_oversized_save_is_not_put_back() {
    let disk = Disk::default();
    disk.put("a.ron", vec![b' '; format::LIMIT + 1]);
    let mut saves = disk.saves();
    let mark = saves.mark();
    store(&mut saves, "a", 1);
    saves.roll_back(&mark);
    saves.settle().unwrap();
    assert_eq!(disk.files().unwrap(), ["a.ron.kept-1"]);
}

#[test]
fn a_mark_of_other_saves_is_ignored() {
    let disk = Disk::default();
    let mut saves = disk.saves();
    let _own = saves.mark();
    saves.roll_back(&Saves::in_memory().mark());
    store(&mut saves, "a", 1);
    assert_eq!(disk.score("a"), Some(1));
}
