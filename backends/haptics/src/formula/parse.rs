//! Reads a formula by precedence climbing.

use fieldroute_core::did_you_mean;

use super::functions::{CONSTANTS, FUNCTIONS, Function, OPERATORS, POWER, PREFIXES, SIGN};
use super::{DEPTH, Step};

/// A longer formula could cost the loop its deadline.
const MOST_STEPS: usize = 1000;
/// Each level leaves at most two values waiting.
const MOST_NESTING: usize = DEPTH / 2 - 1;

pub(super) fn steps(text: &str, names: &[(&str, usize)]) -> Result<Vec<Step>, String> {
    let mut parser = Parser {
        rest: text.trim_start(),
        names,
        steps: Vec::new(),
        nesting: 0,
    };
    let parsed = parser.expression(0).and_then(|()| match parser.rest {
        "" => Ok(()),
        _ => Err(parser.expected("an operator")),
    });
    let place = text[..text.len() - parser.rest.len()].chars().count() + 1;
    parsed
        .map(|()| parser.steps)
        .map_err(|why| format!("at character {place}, {why}"))
}

struct Parser<'a> {
    rest: &'a str,
    names: &'a [(&'a str, usize)],
    steps: Vec<Step>,
    nesting: usize,
}

impl Parser<'_> {
    fn skip(&mut self, bytes: usize) {
        self.rest = self.rest[bytes..].trim_start();
    }

    fn take(&mut self, symbol: &str) -> bool {
        let is_next = self.rest.starts_with(symbol);
        if is_next {
            self.skip(symbol.len());
        }
        is_next
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.chars().next() {
            Some(found) => format!("expected {what}, and found `{found}`"),
            None => format!("expected {what}, and the formula ends"),
        }
    }

    fn require(&mut self, symbol: &str) -> Result<(), String> {
        self.take(symbol)
            .then_some(())
            .ok_or_else(|| self.expected(&format!("`{symbol}`")))
    }

    fn add(&mut self, step: Step) -> Result<(), String> {
        self.steps.push(step);
        (self.steps.len() <= MOST_STEPS)
            .then_some(())
            .ok_or_else(|| format!("the formula has more than {MOST_STEPS} parts"))
    }

    /// Reads as far as operators bind more tightly than `binding`.
    fn expression(&mut self, binding: u8) -> Result<(), String> {
        self.nesting += 1;
        if self.nesting > MOST_NESTING {
            return Err(format!(
                "the formula is nested more than {MOST_NESTING} deep"
            ));
        }
        self.operand()?;
        while let Some((symbol, own, function)) = (OPERATORS.into_iter())
            .find(|it| self.rest.starts_with(it.0))
            .filter(|it| it.1 > binding)
        {
            self.skip(symbol.len());
            // Powers group from the right.
            self.expression(own - u8::from(own == POWER))?;
            self.add(Step::Apply(function))?;
        }
        self.nesting -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Result<(), String> {
        if let Some((_, function)) = PREFIXES.into_iter().find(|it| self.take(it.0)) {
            self.expression(SIGN)?;
            return self.add(Step::Apply(function));
        }
        if self.take("(") {
            self.expression(0)?;
            return self.require(")");
        }
        match self.rest.chars().next() {
            Some('0'..='9' | '.') => self.number(),
            Some(first) if first.is_alphabetic() || first == '_' => self.name(),
            _ => Err(self.expected("a number, a name or `(`")),
        }
    }

    fn number(&mut self) -> Result<(), String> {
        let bytes = self.rest.as_bytes();
        let run = |from: usize| {
            from + bytes[from..]
                .iter()
                .take_while(|it| it.is_ascii_digit() || **it == b'.')
                .count()
        };
        let mut end = run(0);
        end = match bytes[end..] {
            [b'e' | b'E', b'0'..=b'9', ..] => run(end + 1),
            [b'e' | b'E', b'+' | b'-', b'0'..=b'9', ..] => run(end + 2),
            _ => end,
        };
        let text = &self.rest[..end];
        let number = text.parse().ok().filter(|it: &f64| it.is_finite());
        let number = number.ok_or_else(|| format!("`{text}` is no finite number"))?;
        self.skip(end);
        self.add(Step::Number(number))
    }

    fn name(&mut self) -> Result<(), String> {
        let end = self
            .rest
            .find(|it: char| !it.is_alphanumeric() && it != '_');
        let name = &self.rest[..end.unwrap_or(self.rest.len())];
        let step = if let Some((_, place)) = self.names.iter().find(|it| it.0 == name) {
            Step::Variable(*place)
        } else if let Some((_, value)) = CONSTANTS.into_iter().find(|it| it.0 == name) {
            Step::Number(value)
        } else if let Some((_, function)) = FUNCTIONS.into_iter().find(|it| it.0 == name) {
            self.skip(name.len());
            return self.call(function);
        } else {
            let names: Vec<&str> = self.names.iter().map(|it| it.0).collect();
            let known = names
                .iter()
                .copied()
                .chain(FUNCTIONS.into_iter().map(|it| it.0));
            let hint = did_you_mean(name, known);
            return Err(format!(
                "`{name}` is no function, and the variables are {}{hint}",
                names.join(", ")
            ));
        };
        self.skip(name.len());
        self.add(step)
    }

    fn call(&mut self, function: Function) -> Result<(), String> {
        for argument in 0..function.arity() {
            self.require(if argument == 0 { "(" } else { "," })?;
            self.expression(0)?;
        }
        self.require(")")?;
        self.add(Step::Apply(function))
    }
}
