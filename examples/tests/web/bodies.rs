//! The example `physics`, for the browser tests. As a test program it has the same features as the
//! other two, and so shares the crates that are built for them.

#[path = "../../src/bin/physics/main.rs"]
mod physics;

fn main() -> std::process::ExitCode {
    physics::main()
}
