target_sources(barehand_cli_parts PRIVATE app_identity.cpp
    colour.cpp config_choice.cpp failure.cpp output_file.cpp printing.cpp
    progress_bar.cpp why.cpp)
