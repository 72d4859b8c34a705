#pragma once

#include <string>
#include <vector>

#include "link/app_list.h"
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

/// Of all listed apps, those that doctor reports on, oldest first: each that is running, the last one, and
/// the last one that the user opted in.
std::vector<link::ListedApp> apps_to_diagnose(const std::vector<link::ListedApp>& apps);

void check_layers(const std::vector<FoundLayer>& layers, Diagnosis& diagnosis);
/// Starts the runtime, as an app would. It changes this process's variables, so call it last.
void check_runtime(const std::vector<FoundLayer>& layers, Diagnosis& diagnosis);
void check_config(const std::vector<link::ListedApp>& apps, Diagnosis& diagnosis);
/// The errors in the files of the last of these apps, each with what the layer does about it.
std::vector<std::string> last_apps_config_errors(const std::vector<link::ListedApp>& apps);
void check_apps(const std::vector<link::ListedApp>& apps, Diagnosis& diagnosis);

}  // namespace barehand::cli
