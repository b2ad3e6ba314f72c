//! No file and no position makes the prober panic. The checksum is made right first, so that the fuzzer gets past it.
#![no_main]

use zombie_dice_policy::{Bus, Gift, Policy, Position};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((file, numbers)) = input.split_last_chunk::<16>() else {
        return;
    };
    let _ = Policy::new(file);
    let mut file = file.to_vec();
    if file.len() >= 16 {
        let checksum = crc32fast::hash(&file[16..]);
        file[12..16].copy_from_slice(&checksum.to_le_bytes());
    }
    let Ok(policy) = Policy::new(&file) else {
        return;
    };
    let _ = policy.dice().count();
    // The highest bytes stand for the highest numbers.
    let numbers = numbers.map(|byte| i32::from(byte.cast_signed()).cast_unsigned());
    let position = Position::new([numbers[0], numbers[1]], numbers[2]).brains(numbers[3]);
    let position = position
        .shotguns(&numbers[4..7])
        .feet(&numbers[7..10])
        .cup(&numbers[10..14]);
    let _ = policy.best_action(&position);
    let _ = policy.best_action(
        &position
            .blasts(numbers[14])
            .rolls(numbers[15])
            .bus(Bus::Aboard)
            .gift(Gift::Drink),
    );
});
