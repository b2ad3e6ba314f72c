//! A table that is accepted can be written and read again. The lengths and the checksum are made
//! right first, so that the fuzzer gets past them.
#![no_main]

use zombie_dice::Table;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = Table::from_bytes(bytes);
    let mut bytes = bytes.to_vec();
    if bytes.len() >= 36 {
        let rules = u32::from_le_bytes(bytes[24..28].try_into().unwrap());
        let body = (bytes.len() as u64 - 36).wrapping_sub(rules.into());
        bytes[28..36].copy_from_slice(&body.to_le_bytes());
        let checksum = crc32fast::hash(&bytes[16..]);
        bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    }
    if let Ok(table) = Table::from_bytes(&bytes) {
        assert_eq!(table.start_chances().len(), table.players());
        assert!(table.cycles().all(|(scores, mover)| mover < scores.len()));
        assert_eq!(Table::from_bytes(&table.to_bytes()).unwrap(), table);
    }
});
