//! The tutorial's game is compiled and tested as `src/bin/tutorial`. This ties the page to it.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

const PAGE: &str = include_str!("../../../docs/tutorial.md");

fn lines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| !line.is_empty()).collect()
}

/// Does with each block of Rust what the line before it says, and returns the files.
fn follow() -> BTreeMap<&'static str, Vec<&'static str>> {
    let mut files = BTreeMap::<_, Vec<&str>>::new();
    let mut page = lines(PAGE).into_iter();
    let mut instruction = "";
    while let Some(line) = page.next() {
        if line.starts_with("```rust") {
            let block = page.by_ref().take_while(|line| *line != "```");
            let words: Vec<_> = instruction.split('`').collect();
            let (name, anchor) = match words[..] {
                ["Write " | "Add to the end of ", name, ":"] => (name, None),
                ["In ", name, ", before the last ", anchor, ":"] => (name, Some(anchor)),
                _ => panic!("this does not say where its code goes: {instruction}"),
            };
            let file = files.entry(name.trim_start_matches("src/")).or_default();
            let place = anchor.map_or(file.len(), |anchor| {
                file.iter()
                    .rposition(|line| line.trim() == anchor)
                    .expect(instruction)
            });
            file.splice(place..place, block);
        }
        instruction = line;
    }
    files
}

#[test]
fn following_the_page_gives_exactly_the_finished_game() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin/tutorial");
    let files = follow();
    assert_eq!(files.len(), fs::read_dir(&folder).unwrap().count());
    for (name, followed) in files {
        let finished = fs::read_to_string(folder.join(name)).unwrap();
        assert_eq!(followed, lines(&finished), "{name}");
    }
}
