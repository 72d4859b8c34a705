#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/cli/setup/manifests.h"

// The checks that `barehand doctor` makes. Each adds to a list of findings.
namespace barehand::cli {

struct Finding {
    enum Status { kOk, kNote, kWarning, kProblem };
    Status status = kOk;
    std::string id;  // scripts depend on these; docs/guide/troubleshooting.md lists them
    std::string text;
    std::string advice;  // what to do, unless all is well
};

using Diagnosis = std::vector<Finding>;

/// An app's two names, and what the layer logged in it.
struct LastApp {
    struct Line {
        std::string level;
        std::string message;
    };

    std::string started;
    std::string name;
    std::string program;
    std::vector<Line> lines;
};

std::optional<LastApp> read_last_app();
/// The rest of the last line that opens with the phrase.
std::optional<std::string> logged(const LastApp& app, std::string_view opening);

void check_layers(const std::vector<FoundLayer>& layers, Diagnosis& diagnosis);
/// Starts the runtime, as an app would. It changes this process's variables, so call it last.
void check_runtime(const std::vector<FoundLayer>& layers, Diagnosis& diagnosis);
void check_config(const std::optional<LastApp>& app, Diagnosis& diagnosis);
/// Each with what the layer does about it.
std::vector<std::string> last_apps_config_errors();
void check_last_app(const std::optional<LastApp>& app, Diagnosis& diagnosis);

}  // namespace barehand::cli
