#include <functional>
#include <memory>

#include "tools/cli/common/commands.h"
#include "tools/cli/setup/setup.h"

namespace barehand::cli {
namespace {

const CLI::Option* add_json_flag(CLI::App& command) {
    return command.add_flag("--json")->description("Print JSON, for scripts");
}

void add_scope(CLI::App& command, const std::function<void(platform::InstallScope)>& work) {
    CLI::Option* user = command.add_flag("--user")->description("For you alone; the default");
    const CLI::Option* system = command.add_flag("--system")->description("For every user")->excludes(user);
    command.callback([system, work] {
        work(system->count() > 0 ? platform::InstallScope::kSystem : platform::InstallScope::kUser);
    });
}

void add_install_commands(CLI::App& program) {
    CLI::App& add = *program.add_subcommand("install", "Show this copy of the layer to the OpenXR loader");
    add_scope(add, install);
    add.footer(R"(Nothing is copied, so keep Barehand's folder where it is. Apps still opt in one by one.

Examples:
  barehand install
  sudo barehand install --system)");

    CLI::App& remove = *program.add_subcommand("uninstall", "Undo install and enable; your settings stay");
    add_scope(remove, uninstall);
    remove.footer(R"(Examples:
  barehand uninstall
  sudo barehand uninstall --system)");
}

void add_switch_commands(CLI::App& program) {
    constexpr const char* kAppHelp = "The app's OpenXR name, or its executable, in any letter case";
    const auto app = std::make_shared<std::string>();
    const auto choices = std::make_shared<AppChoices>();

    CLI::App& on = *program.add_subcommand("enable", "Turn the layer on in an app, however it is started");
    on.add_option("APP", *app, kAppHelp)->required()->type_name("");
    on.add_option("--preset", choices->presets, "A preset for this app; give it again to combine several")
        ->allow_extra_args(false)
        ->type_name("PRESET");
    on.add_flag_function(
        "--sound,!--no-sound", [choices](std::int64_t count) { choices->sounds = count > 0; },
        "Tick at a grab, drop, pause, sleep or haptic pulse");
    on.footer(R"(--system also puts Barehand above a layer that supplies the joints, such as Ultraleap's.

Examples:
  barehand enable hello_xr
  barehand enable DCS.exe --preset dcs --sound
  barehand enable Pavlov.exe --preset shooter --preset tremor
  sudo barehand enable hello_xr --system)");
    add_scope(on, [app, choices](platform::InstallScope scope) { enable_app(scope, *app, *choices); });

    CLI::App& off = *program.add_subcommand("disable", "Keep the layer off in an app, however it is started");
    off.add_option("APP", *app, kAppHelp)->required()->type_name("");
    off.footer(R"(Example:
  barehand disable DCS.exe)");
    add_scope(off, [app](platform::InstallScope scope) { disable_app(scope, *app); });
}

void add_doctor_command(CLI::App& program) {
    CLI::App& command = *program.add_subcommand("doctor", "Find out why nothing happens, and what to do");
    const CLI::Option* json = add_json_flag(command);
    command.footer(R"(Start the runtime and connect the headset first. Exits with 1 if it finds a problem.

Examples:
  barehand doctor
  barehand doctor --json > report.json)");
    command.callback([json] { doctor(json->count() > 0); });
}

void add_config_commands(CLI::App& program) {
    CLI::App& config =
        *program.add_subcommand("config", "Check a configuration, or show the settings in effect");
    config.require_subcommand(1);
    config.footer(R"(Examples:
  barehand config check mine.json
  barehand config show --app DCS.exe)");

    const auto file = std::make_shared<std::string>();
    CLI::App& check = *config.add_subcommand("check", "Say what is wrong with a configuration");
    check.add_option("FILE", *file, "A configuration file or the name of a preset")
        ->required()
        ->type_name("");
    const CLI::Option* json = add_json_flag(check);
    check.footer(R"(Exits with 3 if the layer would reject it.

Example:
  barehand config check ~/.config/barehand/config.json)");
    check.callback([file, json] { check_config_file(*file, json->count() > 0); });

    const auto options = std::make_shared<ShowOptions>();
    CLI::App& show = *config.add_subcommand("show", "List the merged settings, and where each came from");
    show.add_option("--app", options->app, "Include this app's own files")->type_name("NAME");
    show.add_option("--engine", options->engine,
                    "Include the built-in settings for this engine, such as XRizer")
        ->type_name("NAME");
    show.add_option("--config", options->config, "Lay this file or preset in too, as run and replay do")
        ->type_name("CONFIG");
    show.add_flag("--changed", options->only_changed, "Leave out what comes from the built-in default");
    show.add_flag("--json", options->as_json, "Print JSON, for scripts");
    show.footer(R"(Examples:
  barehand config show --app DCS.exe --changed
  barehand config show | grep pinch)");
    show.callback([options] { show_config(*options); });

    CLI::App& list = *config.add_subcommand("list", "List each switch, number and choice, with its default");
    list.footer(R"(Gestures and bindings are in the manual.

Example:
  barehand config list | grep -A1 smoothing)");
    list.callback(list_settings);

    CLI::App& schema = *config.add_subcommand("schema", "Print the JSON Schema of a configuration");
    schema.footer(R"(Example:
  barehand config schema > ~/.config/barehand/schema.json)");
    schema.callback(print_schema);
}

void add_presets_command(CLI::App& program) {
    CLI::App& command = *program.add_subcommand("presets", "List the presets, and say what each is for");
    const CLI::Option* json = add_json_flag(command);
    command.footer(R"(Examples:
  barehand presets
  barehand config show --config shooter --changed)");
    command.callback([json] { list_presets(json->count() > 0); });
}

}  // namespace

void add_setup_commands(CLI::App& program) {
    add_doctor_command(program);
    add_config_commands(program);
    add_presets_command(program);
    add_switch_commands(program);
    add_install_commands(program);
}

}  // namespace barehand::cli
