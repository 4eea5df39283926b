//! Force laws that the user writes.

use fieldroute_core::{NodeId, Text, node};
use fieldroute_haptics::{Formula, VARIABLES};

use super::effects::effect_node;
use crate::facets::{ForceEffect, Recipe};
use crate::roles::FUNCTION;

/// Places in [`VARIABLES`].
const POSITION: &[usize] = &[0, 1, 2];
const TIME: &[usize] = &[6];

node! {
    /// A formula for one component of a force, N. It may use `x`, `y`, `z`, `vx`, `vy`, `vz` and `t`.
    pub struct GeneralFunction {
        /// The formula, such as `-200 * x - 2 * vx`.
        inout function: Text = "0" => principal();
        /// Other names, between commas: three for the position, or one for the time.
        inout params: Text = "x,y,z";
    }
    category("Haptics").placed_as(FUNCTION).with(GeneralFunction).checked_by(|io| {
        GeneralFunction::check(&io.get(GeneralFunction::function), &io.get(GeneralFunction::params))
    })
}

impl GeneralFunction {
    /// What is wrong with it in whichever effect its `params` suit.
    pub(crate) fn check(text: &str, params: &str) -> Option<String> {
        let arguments = if params.contains(',') { POSITION } else { TIME };
        Self::formula(text, params, arguments).err()
    }

    /// If there are as many `params` as `arguments`, they name those variables in turn.
    pub(crate) fn formula(
        text: &str,
        params: &str,
        arguments: &[usize],
    ) -> Result<Formula, String> {
        let params: Vec<&str> = params.split(',').map(str::trim).collect();
        let mut names: Vec<(&str, usize)> = Vec::new();
        if params.len() == arguments.len() {
            names.extend(
                params
                    .into_iter()
                    .zip(arguments.iter().copied())
                    .filter(|it| !it.0.is_empty()),
            );
        }
        for variable in VARIABLES.into_iter().zip(0..) {
            if names.iter().all(|it| it.0 != variable.0) {
                names.push(variable);
            }
        }
        Formula::parse(text, &names).map_err(|why| format!("its `function` gives no force: {why}"))
    }
}

macro_rules! function_effect {
    ($(#[doc = $help:expr])* pub struct $node:ident of $arguments:ident) => {
        effect_node! {
            $(#[doc = $help])*
            pub struct $node {
                /// The force along x.
                inout xFunction: Option<NodeId> => accepts(&[FUNCTION]).principal();
                /// The force along y.
                inout yFunction: Option<NodeId> => accepts(&[FUNCTION]).principal();
                /// The force along z.
                inout zFunction: Option<NodeId> => accepts(&[FUNCTION]).principal();
            }
            Recipe::Formulas([$node::xFunction, $node::yFunction, $node::zFunction], $arguments)
        }
    };
}

function_effect! {
    /// A force given by formulas, which the force loop evaluates in every tick. Their three `params`
    /// are the hand's position.
    pub struct PositionFunctionEffect of POSITION
}

function_effect! {
    /// The same, for formulas whose one parameter is the scene's time.
    pub struct TimeFunctionEffect of TIME
}
