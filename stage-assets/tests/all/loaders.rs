use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::{self, ThreadId};

use stage_assets::{Assets, Cause, Gate, Handle, Limits, Load, LoadState, Memory};
use stage_core::Resources;

/// Text in which a line `>path` stands for that file.
#[derive(Debug)]
struct Page(String);

async fn load_page(load: Load) -> Result<Page, Cause> {
    let mut page = String::new();
    for line in load.text().await?.lines() {
        match line.strip_prefix('>') {
            Some(path) => page += &load.asset::<Page>(path).await?.0,
            None => page += line,
        }
    }
    Ok(Page(page))
}

/// Runs a test with a worker thread and without.
fn with_pages(pages: &[(&str, &str)], test: impl Fn(&Memory, &mut Assets)) {
    for new in [Assets::new, Assets::without_thread] {
        let files = Memory::new();
        pages
            .iter()
            .for_each(|(path, text)| files.insert(path, *text));
        let mut assets = new(files.clone());
        assets.register_async(load_page);
        test(&files, &mut assets);
    }
}

/// The text or the error, once all has settled.
fn outcome(assets: &mut Assets, page: &Handle<Page>) -> String {
    assets.reload_changed();
    assets.wait_all(&mut Resources::new());
    let result = assets.wait(page, &mut Resources::new());
    result.map_or_else(|error| error.to_string(), |page| page.0.clone())
}

#[test]
fn a_path_loads_once_however_it_is_spelt() {
    with_pages(&[("my art/é.TXT", "abc")], |_, assets| {
        let runs = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&runs);
        assets.register(move |bytes| {
            counter.fetch_add(1, Ordering::Relaxed);
            Ok::<_, Infallible>(bytes.len())
        });
        let first = assets.load::<usize>("my art/é.TXT");
        for path in [r".\my art\é.TXT", "x/../my art//e\u{301}.TXT"] {
            assert_eq!(assets.load::<usize>(path), first);
        }
        assert_eq!(assets.wait(&first, &mut Resources::new()), Ok(&3));
        assert_eq!(runs.load(Ordering::Relaxed), 1);
    });
}

#[test]
fn loaders_run_off_the_calling_thread_unless_told_not_to() {
    let loaded_here = |mut assets: Assets| {
        assets.register_async(|_| async { Ok(thread::current().id()) });
        assets.load_now::<ThreadId>("x", &mut Resources::new()) == Ok(&thread::current().id())
    };
    assert!(!loaded_here(Assets::new(Memory::new())));
    assert!(loaded_here(Assets::without_thread(Memory::new())));
}

#[test]
fn an_asset_and_what_it_needs_go_with_its_last_handle() {
    with_pages(&[("a", ">b\n>c"), ("b", ">c"), ("c", "x")], |_, assets| {
        let page = assets.load("a");
        let gate = Gate::new().with(&page);
        assert_eq!(outcome(assets, &page), "xx");
        thread::spawn(move || drop(page)).join().unwrap();
        assets.update(&mut Resources::new());
        assert_eq!(assets.count(), 3);
        drop(gate);
        assets.update(&mut Resources::new());
        assert_eq!(assets.count(), 0);
    });
}

#[test]
fn an_asset_that_is_claimed_again_before_the_update_stays() {
    with_pages(&[("a", "x")], |files, assets| {
        let page = assets.load("a");
        assert_eq!(outcome(assets, &page), "x");
        files.remove("a");
        drop(page);
        let again = assets.load::<Page>("a");
        assets.update(&mut Resources::new());
        assert_eq!(assets.get(&again).unwrap().0, "x");
    });
}

#[test]
fn a_failure_names_each_file_and_loads_when_it_is_mended() {
    with_pages(&[("a", ">sub/b"), ("sub/b", ">../c")], |files, assets| {
        let page = assets.load("a");
        assert_eq!(
            outcome(assets, &page),
            "a: it needs sub/b: it needs c: no such file"
        );
        let LoadState::Failed(error) = Gate::new().with(&page).poll(assets) else {
            panic!("the gate did not fail");
        };
        assert_eq!(error.root(), &Cause::Missing.at("c"));
        files.insert("c", "found");
        assert_eq!(outcome(assets, &page), "found");
    });
}

#[test]
fn a_change_below_reloads_and_a_broken_one_is_reported_once() {
    with_pages(
        &[("a", ">b"), ("b", "old"), ("c", "other")],
        |files, assets| {
            let mut gate = Gate::new();
            let page = gate.add(assets.load("a"));
            let other = gate.add(assets.load::<String>("c"));
            assert_eq!(
                (outcome(assets, &page), gate.revision(assets)),
                ("old".into(), 0)
            );
            files.insert("b", "");
            assert_eq!(
                (outcome(assets, &page), gate.revision(assets)),
                ("old".into(), 0)
            );
            assert_eq!(gate.poll(assets), LoadState::Ready);
            assert_eq!(assets.take_reload_errors(), [Cause::Empty.at("b")]);
            assert_eq!(outcome(assets, &page), "old");
            assert_eq!(assets.take_reload_errors(), []);
            files.insert("b", "new");
            assert_eq!(
                (outcome(assets, &page), gate.revision(assets)),
                ("new".into(), 1)
            );
            assert_eq!(assets.revision(&other), 0);
        },
    );
}

#[test]
fn a_cycle_is_refused_by_name_and_can_be_mended_at_either_end() {
    for mended in ["a", "b"] {
        with_pages(&[("a", ">b"), ("b", ">./a")], |files, assets| {
            let page = assets.load("a");
            let message = "a: it needs b: it needs a: it includes itself: a -> b -> a";
            assert_eq!(outcome(assets, &page), message);
            files.insert(mended, "end");
            assert_eq!(outcome(assets, &page), "end");
            drop(page);
            assets.update(&mut Resources::new());
            assert_eq!(assets.count(), 0);
        });
    }
}

#[test]
fn a_cycle_made_by_an_edit_keeps_the_old_values() {
    with_pages(&[("a", ">b"), ("b", "end")], |files, assets| {
        let page = assets.load("a");
        assert_eq!(outcome(assets, &page), "end");
        files.insert("b", ">a");
        assert_eq!(outcome(assets, &page), "end");
        let errors = assets.take_reload_errors();
        assert!(matches!(errors[0].root().cause, Cause::Cycle(_)));
    });
}

#[test]
fn a_chain_of_files_may_be_as_deep_as_the_limit() {
    with_pages(
        &[("a", ">b"), ("b", ">c"), ("c", ">d"), ("d", "end")],
        |_, assets| {
            assets.set_limits(Limits {
                nesting: 2,
                ..Limits::default()
            });
            let page = assets.load("a");
            assert!(
                outcome(assets, &page)
                    .ends_with("d: too large at 3 levels deep: the limit `nesting` is 2")
            );
            drop(page);
            assets.update(&mut Resources::new());
            let page = assets.load("b");
            assert_eq!(outcome(assets, &page), "end");
        },
    );
}

#[test]
fn a_panic_in_a_loader_fails_only_its_file() {
    with_pages(&[("a", "x")], |_, assets| {
        assets.register(|bytes| Ok::<_, Infallible>(bytes[7]));
        let error = assets
            .load_now::<u8>("a", &mut Resources::new())
            .unwrap_err();
        assert!(
            error
                .to_string()
                .starts_with("a: its loader panicked: index out of bounds")
        );
        let page = assets.load("a");
        assert_eq!(outcome(assets, &page), "x");
    });
}

#[test]
fn misuse_is_an_error() {
    with_pages(&[("a", "x")], |files, assets| {
        let foreign = Assets::new(files.clone()).load::<Page>("a");
        let own = assets.load("a");
        assert_eq!(outcome(assets, &own), "x");
        assert_eq!(
            outcome(assets, &foreign),
            "a handle: it belongs to another `Assets`"
        );
        let error = assets
            .load_now::<i64>("a", &mut Resources::new())
            .unwrap_err();
        assert_eq!(error.to_string(), "a: no loader is registered for `i64`");
    });
}

#[test]
fn updates_look_at_every_file_in_turn_but_only_when_reloading_is_on() {
    with_pages(&[], |files, assets| {
        let paths: Vec<_> = (0..40).map(|index| index.to_string()).collect();
        paths.iter().for_each(|path| files.insert(path, "old"));
        let handles: Vec<_> = paths
            .iter()
            .map(|path| assets.load::<String>(path))
            .collect();
        assets.wait_all(&mut Resources::new());
        paths.iter().for_each(|path| files.insert(path, "new"));
        for (on, reloaded) in [(false, 0), (true, 16), (true, 32), (true, 40)] {
            assets.set_reloading(on);
            assets.update(&mut Resources::new());
            assets.wait_all(&mut Resources::new());
            let new = handles
                .iter()
                .filter(|handle| assets.get(handle).unwrap() == "new");
            assert_eq!(new.count(), reloaded);
        }
    });
}
