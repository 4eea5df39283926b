//! Who moves a body: keyframes, or physics.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keying {
    None,
    /// Keyframes move it.
    Led,
    /// No route moves it.
    LetGo,
}
