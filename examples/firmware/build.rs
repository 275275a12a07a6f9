fn main() {
    // That program is only linked, never run. It holds each keyword once for each way to tick a tree.
    println!("cargo::rustc-link-arg-bin=every_node=--defsym=FLASH_SIZE=1M");
    if std::env::var_os("CARGO_FEATURE_DEFMT").is_some() {
        println!("cargo::rustc-link-arg=-Tdefmt.x");
    }
}
