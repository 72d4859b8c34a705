# Each folder adds its files to one of these. Only the program itself pays for compiling the option parser.
add_executable(barehand main.cpp)
barehand_module(cli_parts
    USES barehand_app barehand_quirks barehand_link barehand_score barehand_settings)
barehand_module(setup USES barehand_calibration barehand_cli_parts barehand_simulator)
# Nothing in it is in a hurry, and this halves its time in the build.
target_compile_options(barehand_setup PRIVATE $<$<NOT:$<BOOL:${MSVC}>>:-O1>)

target_link_libraries(barehand PRIVATE barehand_setup CLI11::CLI11)
add_dependencies(barehand barehand_layer)
install(TARGETS barehand RUNTIME DESTINATION bin)

foreach(folder app common help live replay setup teach view)
    add_subdirectory(${folder})
endforeach()
