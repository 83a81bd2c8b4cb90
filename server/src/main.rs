fn main() -> std::process::ExitCode {
    lienzo::cli::main()
}
