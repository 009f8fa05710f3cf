//! Without this, Cargo would not notice a new file in the folder that salvage embeds.

fn main() {
    println!("cargo::rerun-if-changed=assets/salvage");
}
