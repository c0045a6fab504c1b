//! Floats as text.

use std::fmt;

/// Displays a float with the fewest digits that read back to the same bits, as an `f32` or through an `f64`.
///
/// ```
/// use lissom_formats::Decimal;
/// assert_eq!(Decimal(0.1).to_string(), "0.1");
/// assert_eq!(Decimal(7.038531e-26).to_string().parse::<f64>().unwrap() as f32, 7.038531e-26);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Decimal(pub f32);

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut buffer = zmij::Buffer::new();
        let shortest = buffer.format(self.0);
        // Rounding twice moves the shortest digits of one tiny float.
        if self.0.abs() < 1e-20 && shortest.parse().is_ok_and(|wide: f64| wide as f32 != self.0) {
            return f.write_str(buffer.format(f64::from(self.0)));
        }
        f.write_str(shortest)
    }
}
