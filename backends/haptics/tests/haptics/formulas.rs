//! Reading and evaluating formulas.

use fieldroute_haptics::Formula;

fn value(text: &str) -> Result<f64, String> {
    Formula::parse(text, &[("x", 0), ("t", 6)])
        .map(|it| it.evaluate(&[3.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.5]))
}

#[test]
fn operators_bind_as_in_mathematics() {
    let cases = [
        ("1 + 2 * x", 7.0),
        ("-x^2", -9.0),
        ("2^3^2", 512.0),
        ("2^-1", 0.5),
        ("10 - 4 - x", 3.0),
        ("12 / 2 / x", 2.0),
        ("7 % x", 1.0),
        ("1.5e1 + .5 + 2E-1", 15.7),
        ("x > 2 & t <= 0.5", 1.0),
        ("x != 3 || !(t == 0.5)", 0.0),
        ("if(x < 0, sqrt(-x), max(x, 4) * cos(pi))", -4.0),
        ("  log(e) * (x + 1) ", 4.0),
    ];
    for (text, expected) in cases {
        assert_eq!(value(text), Ok(expected), "{text}");
    }
}

#[test]
fn a_mistake_is_named_with_its_place() {
    let cases = [
        (
            "",
            "at character 1, expected a number, a name or `(`, and the formula ends",
        ),
        ("2 x", "at character 3, expected an operator, and found `x`"),
        (
            "sin(x",
            "at character 6, expected `)`, and the formula ends",
        ),
        ("max(x)", "at character 6, expected `,`, and found `)`"),
        (
            "1 + é",
            "at character 5, `é` is no function, and the variables are x, t; did you mean `x`?",
        ),
        (
            "sine(x)",
            "at character 1, `sine` is no function, and the variables are x, t; did you mean `sin`?",
        ),
        ("1.2.3", "at character 1, `1.2.3` is no finite number"),
        ("1e999", "at character 1, `1e999` is no finite number"),
    ];
    for (text, expected) in cases {
        assert_eq!(value(text), Err(expected.into()));
    }
}

#[test]
fn a_formula_too_deep_or_too_long_for_the_loop_is_refused_and_the_deepest_allowed_runs() {
    let nested = |depth: usize| format!("{}x{}", "if(1, 2, ".repeat(depth), ")".repeat(depth));
    assert_eq!(value(&nested(30)), Ok(2.0));
    assert!(value(&nested(31)).unwrap_err().contains("nested more than"));
    assert!(
        value(&"(".repeat(1_000_000))
            .unwrap_err()
            .contains("nested more than")
    );
    assert!(
        value(&format!("{}x", "x + ".repeat(600)))
            .unwrap_err()
            .contains("more than 1000 parts")
    );
}
