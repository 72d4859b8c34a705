#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "score/label_scorer.h"

// For tests that call the core directly, with no loader or runtime.
namespace barehand::score {
void PrintTo(const Span& span, std::ostream* out);
}  // namespace barehand::score

namespace barehand::test {

/// `config` is JSON text, or a preset's name.
std::shared_ptr<const PipelineParams> params_of(const std::string& config = "{}");

/// Against the frames' labels.
score::Score score_of(const std::vector<trace::Frame>& frames,
                      const std::shared_ptr<const PipelineParams>& params = params_of());

}  // namespace barehand::test
