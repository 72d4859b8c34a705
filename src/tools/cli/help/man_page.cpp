#include "tools/cli/help/man_page.h"

#include "tools/cli/help/usage.h"

namespace barehand::cli {
namespace {

constexpr const char* kManOpening = ".TH BAREHAND 1 \"\" \"barehand " BAREHAND_VERSION R"(" "User Commands"
.SH NAME
barehand \- play any OpenXR app with bare hands
.SH SYNOPSIS
.B barehand
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
Barehand is an OpenXR API layer.
It steadies the hand joints that apps read, and turns gestures into controller buttons, sticks and poses.
Pinch for the trigger, and close your fist to grab.
.PP
Every command takes \fB\-\-help\fR, and \fBbarehand \-\-version\fR prints the version.
.SH COMMANDS
)";

constexpr const char* kManEnding = R"(.SH ENVIRONMENT
.TP
.B BAREHAND_ENABLE
1 turns the layer on, and 0 keeps it off.
.TP
.B BAREHAND_DISABLE
If set, the OpenXR loader leaves the layer out.
.TP
.B BAREHAND_CONFIG
A configuration file or the name of a preset, which wins over all other files.
.TP
.B BAREHAND_LOG
off, error, warning, info or debug.
.TP
.B NO_COLOR
If set, no colour is used even on a terminal.
.SH FILES
.TP
.I /etc/barehand/config.json
Settings for every user.
.TP
.I \(ti/.config/barehand/config.json
Your settings.
Edits take effect in a running app.
.TP
.I \(ti/.config/barehand/apps/NAME.json
Your settings for one app.
.TP
.I \(ti/.local/state/barehand/barehand.log
The layer's log.
.SH EXIT STATUS
0 for success, 1 for a difference or a problem found, 2 for a wrong command line, 3 for a bad input file,
4 if the work could not be done, 126 or 127 if an app could not be started or found, and 130 if interrupted.
.SH SEE ALSO
The manual, in
.IR share/doc/barehand .
)";

std::string as_roff(std::string_view text) {
    std::string escaped = "\\&";  // This keeps roff from reading a line as a request.
    for (const char letter : text) {
        escaped += letter == '\\'   ? "\\e"
                   : letter == '-'  ? "\\-"
                   : letter == '~'  ? "\\(ti"
                   : letter == '\n' ? "\n\\&"
                                    : std::string(1, letter);
    }
    return escaped;
}

void write_man_section(const CLI::App& command, std::ostream& out) {
    const std::vector<const CLI::Option*> options =
        command.get_options([&](const CLI::Option* option) { return option != command.get_help_ptr(); });
    out << ".SS " << as_roff(full_name(command));
    for (const CLI::Option* option : options) {
        out << (option->get_positional() ? " " + as_roff(option->get_name()) : "");
    }
    out << '\n' << as_roff(command.get_description()) << ".\n";
    for (const CLI::Option* option : options) {
        const bool takes_value = !option->get_positional() && option->get_items_expected_max() > 0;
        out << ".TP\n\\fB" << as_roff(option->get_name()) << "\\fR"
            << (takes_value ? " \\fI" + as_roff(option->get_type_name()) + "\\fR\n" : "\n")
            << as_roff(option->get_description()) << ".\n";
    }
    // A footer is prose followed by examples, whose line breaks must be kept.
    const std::string footer = command.get_footer();
    const std::size_t examples = std::min(footer.find("Example"), footer.size());
    if (examples > 0) {
        out << ".PP\n" << as_roff(footer.substr(0, footer.find_last_not_of('\n', examples - 1) + 1)) << '\n';
    }
    out << ".PP\n.EX\n" << as_roff(footer.substr(examples)) << "\n.EE\n";
}

void write_man_sections(const CLI::App& parent, std::ostream& out) {
    for (const CLI::App* command : listed_commands(parent)) {
        if (listed_commands(*command).empty()) {
            write_man_section(*command, out);
        }
        write_man_sections(*command, out);
    }
}

}  // namespace

void write_man_page(const CLI::App& program, std::ostream& out) {
    out << kManOpening;
    write_man_sections(program, out);
    out << kManEnding;
}

}  // namespace barehand::cli
