//! Fuzz targets for what Tidegate parses and evaluates itself. Each asserts more than the absence of a panic.
//!
//! `tests/fuzz/run` guides them by coverage. The tests here run them briefly, on seeded mutations.
#![expect(clippy::unwrap_used, reason = "a panic is how a target reports a finding")]

mod policies;
mod texts;

pub struct Target {
    pub name: &'static str,
    pub seeds: fn() -> Vec<String>,
    /// Beyond the words of the seeds, separated by spaces.
    tokens: &'static str,
    check: fn(&str),
}

const NUMBERS: &str = "0 -1 0.5 1e308 1e-999 2147483648 9223372036854775807 18446744073709551615 é \u{2028} \n \r \t";

impl Target {
    pub const ALL: [Self; 7] = [
        Self {
            name: "cel",
            seeds: policies::expressions,
            tokens: "( ) [? ] .? { } == && || ? : + - * / % in null 1u b'' ''",
            check: policies::expression,
        },
        Self {
            name: "field",
            seeds: policies::fields,
            tokens: ". [*] [0] [] * {a,b} [' '] \" /",
            check: policies::field,
        },
        Self { name: "sizes", seeds: texts::sizes, tokens: "Ki Ei n u E e+ e- kb tebibytes p . +", check: texts::size },
        Self {
            name: "flink",
            seeds: texts::flink_configs,
            tokens: ": # ' \" \\ \u{85} \u{feff} \u{7f}",
            check: texts::flink_config,
        },
        Self {
            name: "pattern",
            seeds: texts::patterns,
            tokens: "${ } / .. . archived- .tidegate \0",
            check: texts::pattern,
        },
        Self {
            name: "review",
            seeds: policies::reviews,
            tokens: "null true [] {} \"\" UPDATE DELETE \\u0000 ~ /",
            check: policies::review,
        },
        Self {
            name: "yaml",
            seeds: policies::documents,
            tokens: "&a *a <<: --- ... !!binary !!int | >- ? ~ 0o7 0x1 yes .inf",
            check: policies::document,
        },
    ];

    pub fn try_input(&self, input: &[u8]) {
        (self.check)(&String::from_utf8_lossy(input));
    }

    pub fn words(&self) -> Vec<String> {
        let seeds = (self.seeds)().join(" ");
        let own = seeds.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.len() < 40);
        let words = own.chain(self.tokens.split(' ')).chain(NUMBERS.split(' ')).filter(|word| !word.is_empty());
        words.map(str::to_owned).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MUTANTS: usize = 1000;

    fn mutant(random: &mut fastrand::Rng, seeds: &[String], words: &[String]) -> Vec<u8> {
        let mut input = random.choice(seeds).unwrap().clone().into_bytes();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..=input.len());
            let word = input[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
            let end = start + [0, word, word, random.usize(..8).min(input.len() - start)][random.usize(..4)];
            input.splice(start..end, random.choice(words).unwrap().bytes());
        }
        input
    }

    #[test]
    fn every_target_holds_for_its_seeds_and_their_mutants() {
        let run = || {
            for target in &Target::ALL {
                let (seeds, words, mut random) = ((target.seeds)(), target.words(), fastrand::Rng::with_seed(1));
                let mutants = std::iter::repeat_with(|| mutant(&mut random, &seeds, &words)).take(MUTANTS);
                for input in seeds.iter().map(|seed| seed.clone().into_bytes()).chain(mutants) {
                    let outcome = std::panic::catch_unwind(|| target.try_input(&input));
                    assert!(outcome.is_ok(), "{} fails on {:?}", target.name, String::from_utf8_lossy(&input));
                }
            }
        };
        std::thread::Builder::new().stack_size(crate::policy::STACK_BYTES).spawn(run).unwrap().join().unwrap();
    }
}
