#include "score/core_replay.h"

namespace barehand::score {

const Frame& CoreReplay::step(const trace::Frame& frame) {
    if (!input_.fill(frame, raw_)) {
        pipeline_.reset_hands();
    }
    raw_.time = frame.t;
    pipeline_.step(raw_);
    for (const Side side : kSides) {
        pipeline_.update_source(side, raw_, {});
    }
    return pipeline_.timeline().newest();
}

}  // namespace barehand::score
