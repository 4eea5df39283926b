//! Force laws that users write, compiled so that the loop can evaluate them without allocating.

mod functions;
mod parse;

use self::functions::Function;

/// The most values that a formula keeps at once.
const DEPTH: usize = 64;

/// What a formula can depend on: position, m, velocity, m/s, and time, s.
pub const VARIABLES: [&str; 7] = ["x", "y", "z", "vx", "vy", "vz", "t"];

/// An expression in the [`VARIABLES`].
#[derive(Clone, Debug)]
pub struct Formula {
    /// In postfix order.
    steps: Vec<Step>,
    text: String,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text && (0..VARIABLES.len()).all(|it| self.uses(it) == other.uses(it))
    }
}

#[derive(Clone, Copy, Debug)]
enum Step {
    Number(f64),
    Variable(usize),
    Apply(Function),
}

impl Formula {
    /// `names` gives the place in [`VARIABLES`] of each name that the text may use. An error says
    /// what is wrong, and at which character.
    pub fn parse(text: &str, names: &[(&str, usize)]) -> Result<Self, String> {
        parse::steps(text, names).map(|steps| Self {
            steps,
            text: text.into(),
        })
    }

    /// Whether it reads the variable at `place`.
    pub(crate) fn uses(&self, place: usize) -> bool {
        self.steps
            .iter()
            .any(|it| matches!(it, Step::Variable(used) if *used == place))
    }

    /// Its value, given those of the [`VARIABLES`].
    pub fn evaluate(&self, variables: &[f64; VARIABLES.len()]) -> f64 {
        let mut stack = arrayvec::ArrayVec::<f64, DEPTH>::new();
        for step in &self.steps {
            let value = match *step {
                Step::Number(number) => number,
                Step::Variable(place) => variables[place],
                Step::Apply(function) => {
                    let first = stack.len() - function.arity();
                    let value = function.apply(&stack[first..]);
                    stack.truncate(first);
                    value
                }
            };
            stack.push(value);
        }
        stack[0]
    }
}
