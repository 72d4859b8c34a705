#pragma once

#include <filesystem>
#include <fstream>
#include <utility>

#include "link/diagnostics_feed.h"
#include "link/report.h"

namespace barehand::link {

/// Writes a report of every step, for `barehand view`. It waits for the disk, which only a replay can afford.
class StepReportWriter {
public:
    explicit StepReportWriter(const std::filesystem::path& file) : file_(file, std::ios::binary) {}
    StepReportWriter(const StepReportWriter&) = delete;
    StepReportWriter& operator=(const StepReportWriter&) = delete;
    ~StepReportWriter() { file_ << kEndOfReports; }

    void add(const DiagnosticsFeed::Snapshot& step) {
        Report report{.diagnostics = step.diagnostics};
        if (std::exchange(params_, step.params) != step.params) {
            report.legend = legend_of(*params_);
        }
        write(file_, report);
    }

private:
    std::ofstream file_;
    std::shared_ptr<const PipelineParams> params_;
};

}  // namespace barehand::link
