//! What is done with each input that the fuzzer makes. None may panic, hang or exhaust the memory.
//!
//! `found/TARGET` keeps those that once did, and a test gives them to their target again.

mod reports;
mod scenes;
mod texts;

/// Takes any bytes.
pub type Target = fn(&[u8]);

/// Each target, by name. Scenes are told apart by content, so their targets differ in the samples
/// that `run` starts them with.
pub const TARGETS: [(&str, Target); 11] = [
    ("vrml", scenes::read_and_write),
    ("xml", scenes::read_and_write),
    ("html", scenes::read_and_write),
    ("x3d-json", scenes::read_and_write),
    ("json", scenes::read_and_write),
    ("models", scenes::read_and_write),
    ("running", scenes::run),
    ("values", texts::value),
    ("traces", texts::table_and_trace),
    ("formulas", texts::formula),
    ("hid", reports::hid),
];

#[test]
fn every_target_bears_the_samples_and_all_that_was_ever_found() -> std::io::Result<()> {
    let home = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut folders = vec![home.join("samples")];
    folders.extend(
        TARGETS
            .map(|(name, _)| home.join("found").join(name))
            .into_iter()
            .filter(|it| it.exists()),
    );
    for folder in folders {
        for file in folder.read_dir()? {
            let path = file?.path();
            println!("{}", path.display());
            let bytes = std::fs::read(path)?;
            TARGETS.iter().for_each(|(_, target)| target(&bytes));
        }
    }
    Ok(())
}
