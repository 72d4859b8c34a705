#pragma once

#include <vector>

#include "clients/differential/questions.h"
#include "clients/differential/scenario.h"
#include "clients/differential/user.h"
#include "support/sandbox.h"

namespace barehand::test {

/// Plays a scenario on the Monado that monado.py has started.
std::vector<Answers> play_on_monado(const Scenario& scenario, const PerHand<InputKind>& kinds,
                                    const Options& options);

}  // namespace barehand::test
