//! Values in their two spellings.

use fieldroute_core::{FieldType, Rotation, Value};
use nalgebra::{Matrix4, Point3, Vector3};

#[test]
fn all_42_of_x3ds_types_are_there_and_a_value_is_three_words() {
    assert_eq!(FieldType::ALL.len(), 42);
    assert_eq!(size_of::<Value>(), 24);
}

#[test]
fn every_numeric_type_survives_both_spellings_bit_for_bit() {
    let rng = &mut fastrand::Rng::with_seed(1);
    for &field_type in FieldType::ALL {
        let Some(count) = field_type.numbers_per_element() else {
            continue;
        };
        for _ in 0..200 {
            let elements = if field_type.is_multiple() {
                rng.usize(..4)
            } else {
                1
            };
            let number = |_| (rng.f64() - 0.5) * 10f64.powi(rng.i32(-30..30));
            let numbers: Vec<f64> = (0..count * elements).map(number).collect();
            let value = Value::from_numbers(field_type, &numbers).unwrap();
            assert_eq!(
                Value::from_json(field_type, &value.to_json()).as_ref(),
                Ok(&value)
            );
            assert_eq!(
                Value::from_x3d(field_type, &value.to_string()).as_ref(),
                Ok(&value)
            );
        }
    }
}

#[test]
fn x3d_text_means_what_the_standard_says() {
    use FieldType as T;
    for (field_type, text, json) in [
        (T::SFFloat, " 2.15e-006 ", "2.15e-6"),
        (T::SFVec3f, "+1,.5\n-2.", "[1, 0.5, -2]"),
        (T::SFInt32, "0xFF", "255"),
        (T::MFBool, "true, FALSE", "[true, false]"),
        (
            T::MFString,
            r#""a b" "say \"hi\"", "c:\dir""#,
            r#"["a b", "say \"hi\"", "c:\\dir"]"#,
        ),
        (T::MFString, "bare words", r#"["bare words"]"#),
        (T::SFImage, "2 1 3 0xFF0000 255", "[2, 1, 3, 16711680, 255]"),
        (T::MFImage, "1 1 1 7, 0 0 0", "[[1, 1, 1, 7], [0, 0, 0]]"),
    ] {
        let value = Value::parse(field_type, text).unwrap();
        assert_eq!(value.to_json(), json);
        assert_eq!(Value::parse(field_type, json).as_ref(), Ok(&value));
        assert_eq!(Value::from_x3d(field_type, &value.to_string()), Ok(value));
    }
}

#[test]
fn a_matrix_has_its_translation_last_as_in_x3d() {
    let value =
        Value::from_x3d(FieldType::SFMatrix4f, "1 0 0 0  0 1 0 0  0 0 1 0  5 6 7 1").unwrap();
    let Value::SFMatrix4f(matrix) = value else {
        panic!("{value:?}")
    };
    assert_eq!(
        Matrix4::transform_point(&matrix, &Point3::origin()),
        Point3::new(5.0, 6.0, 7.0)
    );
}

#[test]
fn bad_values_are_refused_with_their_cause() {
    use FieldType as T;
    for (field_type, text, cause) in [
        (T::SFFloat, "NaN", "not a finite number"),
        (T::SFFloat, "1e39", "not a finite number"),
        (T::SFVec3f, "1 2", "expected 3 numbers, found 2"),
        (T::SFVec3f, "0,5 1,5 2,5", "write decimals with a point"),
        (T::SFVec3f, "[1, 2, 3, 4]", "an array of 3 numbers"),
        (T::SFVec3f, "[1, 2, 1e39]", "too large"),
        (T::MFVec2f, "1 2 3", "groups of 2"),
        (T::SFInt32, "1.5", "not a whole number"),
        (T::SFBool, "yes", "true or false"),
        (T::MFString, "\"open", "no closing quote"),
        (T::SFImage, "4000000000 4000000000 3 1", "has 1 pixels"),
    ] {
        let refusal = Value::parse(field_type, text).unwrap_err();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn a_tiny_turn_keeps_its_angle_through_a_quaternion() {
    let turn = Rotation {
        axis: Vector3::y(),
        angle: 1e-5,
    };
    let back = Rotation::from(turn.quaternion());
    assert!(
        (back.angle - 1e-5).abs() < 1e-11 && back.axis == Vector3::y(),
        "{back:?}"
    );
}

#[test]
fn numbers_in_a_list_are_read_to_the_bit_as_the_standard_library_reads_them() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..50_000 {
        let mut word = String::from(["", "", "-", "+"][random.usize(..4)]);
        word.extend((0..random.usize(1..=10)).map(|_| random.digit(10)));
        if let Ok(whole) = word.parse::<i32>() {
            let read = Value::from_x3d(FieldType::MFInt32, &format!("{word},7"));
            assert_eq!(read, Ok(Value::MFInt32([whole, 7].into())));
        }
        word.insert(random.usize(1..=word.len()), '.');
        word += ["", "", "", "e-3"][random.usize(..4)];
        let read = Value::from_x3d(FieldType::MFFloat, &format!("{word} 7")).unwrap();
        let expected = f64::from(word.parse::<f32>().unwrap());
        assert_eq!(read.numbers()[0].to_bits(), expected.to_bits(), "{word}");
    }
}
