//! The comma-separated options after a device's name.

use fieldroute_core::did_you_mean;

/// Splits `key=value` options, refusing unknown and repeated keys. A bare value is the first key's.
pub(crate) fn split<'a>(
    kind: &str,
    text: &'a str,
    keys: &[&'a str],
) -> Result<Vec<(&'a str, &'a str)>, String> {
    let mut options = Vec::new();
    for option in text.split(',').map(str::trim) {
        let (key, value) = match option.split_once('=') {
            Some((key, value)) => (key.trim(), value.trim()),
            None if option.is_empty() => return Err(format!("an option of `{kind}` is empty")),
            None if keys.contains(&option) => (option, ""),
            None => (keys[0], option),
        };
        if !keys.contains(&key) {
            return Err(format!("`{kind}` has no option `{key}`{}", hint(key, keys)));
        }
        if value.is_empty() {
            return Err(format!("`{key}` needs a value, after `=`"));
        }
        if let Some((_, first)) = options.iter().find(|(it, _)| *it == key) {
            return Err(format!(
                "`{key}` is given twice, as `{first}` and as `{value}`"
            ));
        }
        options.push((key, value));
    }
    Ok(options)
}

/// Ends a message about a word that is not one of `choices`.
pub(crate) fn hint(word: &str, choices: &[&str]) -> String {
    match did_you_mean(word, choices) {
        near if near.is_empty() => format!("; the choices are {}", choices.join(", ")),
        near => near,
    }
}

/// The one of `choices` that is called `word`.
pub(crate) fn choose<T: Copy>(
    what: &str,
    word: &str,
    choices: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T, String> {
    let names: Vec<_> = choices.iter().map(|it| name(*it)).collect();
    let place = names.iter().position(|it| *it == word);
    (place.map(|it| choices[it]))
        .ok_or_else(|| format!("there is no {what} `{word}`{}", hint(word, &names)))
}

/// Which of several devices of one kind is meant.
pub(crate) fn index(text: &str) -> Result<u8, String> {
    (text.parse().ok().filter(|it| *it < 128))
        .ok_or_else(|| format!("`{text}` is no device's number: the first is 0, and the last 127"))
}
