//! Numbers in messages and captions.

/// Such as `1 key` or `3 keys`.
pub fn count(number: usize, thing: &str) -> String {
    format!("{number} {thing}{}", if number == 1 { "" } else { "s" })
}

/// To three decimals, with no trailing zeros.
pub fn short(number: f64) -> String {
    ((number * 1e3).round() / 1e3 + 0.0).to_string()
}

/// Such as `1.500 s`.
pub fn seconds(time: lissom::Time) -> String {
    format!("{:.3} s", time.seconds())
}
