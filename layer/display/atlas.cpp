#include "layer/display/atlas.h"

namespace barehand::layer {

Atlas::Panels Atlas::update(const ui::Composition& composition, Panels wanted) {
    bool is_stale = false;
    for (std::size_t panel = 0; panel < ui::kPanelCount; ++panel) {
        if (wanted[panel]) {
            is_stale = is_stale || !has_arrived(panel) ||
                       composition.pictures[panel]->tile_versions != uploaded_[panel].tile_versions;
        } else {
            // A panel that comes back must not flash what it showed last time.
            uploaded_[panel].rows_seen = 0;
        }
    }
    if (is_stale) {
        graphics_->with_context([&] {
            if (swapchain_ == XR_NULL_HANDLE) {
                open();
            }
            if (graphics_->is_ready() && take_image()) {
                draw(composition, wanted);
            }
        });
    }
    Panels arrived;
    for (std::size_t panel = 0; panel < ui::kPanelCount; ++panel) {
        arrived[panel] = has_arrived(panel);
    }
    return arrived;
}

bool Atlas::has_arrived(std::size_t panel) const {
    return uploaded_[panel].rows_seen == ui::kAtlasPlaces[panel].height / ui::Picture::kTileSize;
}

/// The system's largest swapchain size is not consulted, because SteamVR reports a tiny one.
void Atlas::open() {
    const XrSwapchainCreateInfo info{.type = XR_TYPE_SWAPCHAIN_CREATE_INFO,
                                     .usageFlags = XR_SWAPCHAIN_USAGE_COLOR_ATTACHMENT_BIT |
                                                   XR_SWAPCHAIN_USAGE_TRANSFER_DST_BIT |
                                                   XR_SWAPCHAIN_USAGE_SAMPLED_BIT,
                                     .format = format_,
                                     .sampleCount = 1,
                                     .width = ui::kAtlas.width,
                                     .height = ui::kAtlas.height,
                                     .faceCount = 1,
                                     .arraySize = 1,
                                     .mipCount = 1};
    XrSwapchain made = XR_NULL_HANDLE;
    check_xr(xr_.CreateSwapchain(session_, &info, &made), "xrCreateSwapchain");
    swapchain_ = made;
    graphics_->open({swapchain_, xr_.EnumerateSwapchainImages, format_, ui::kAtlas.width, ui::kAtlas.height});
}

void Atlas::close() noexcept {
    if (swapchain_ == XR_NULL_HANDLE) {
        return;
    }
    try {
        graphics_->with_context([&] {
            graphics_->close();
            xr_.DestroySwapchain(swapchain_);
        });
    } catch (const std::exception&) {
        // The swapchain then goes with its session.
    }
    swapchain_ = XR_NULL_HANDLE;
    acquired_.reset();
    uploaded_ = {};
}

/// A runtime that is slow to give the image back costs the display a frame, and never the app.
bool Atlas::take_image() {
    constexpr XrDuration kPatienceNs = 500'000;
    if (!acquired_) {
        const XrSwapchainImageAcquireInfo acquire{XR_TYPE_SWAPCHAIN_IMAGE_ACQUIRE_INFO};
        check_xr(xr_.AcquireSwapchainImage(swapchain_, &acquire, &acquired_.emplace()),
                 "xrAcquireSwapchainImage");
    }
    const XrSwapchainImageWaitInfo wait{XR_TYPE_SWAPCHAIN_IMAGE_WAIT_INFO, nullptr, kPatienceNs};
    return check_xr(xr_.WaitSwapchainImage(swapchain_, &wait), "xrWaitSwapchainImage") != XR_TIMEOUT_EXPIRED;
}

void Atlas::draw(const ui::Composition& composition, Panels wanted) {
    uploads_.clear();
    shown_.clear();
    // A hand must arrive whole in each frame, and a page of text can take its time. So each has its own
    // budget, and the text never gets what the hands leave.
    constexpr std::size_t kTextBytes =
        std::size_t{2} * ui::kAtlasPlaces[ui::kMenuPanel].width * ui::Picture::kTileSize * ui::kBytesPerPixel;
    std::size_t text_budget_bytes = kTextBytes;
    std::size_t hands_budget_bytes = kMostUploadBytes - kTextBytes;
    for (std::size_t panel = 0; panel < ui::kPanelCount; ++panel) {
        if (!wanted[panel]) {
            continue;
        }
        plan_uploads(ui::PanelId{panel}, *composition.pictures[panel],
                     panel >= ui::kNoticePanel ? text_budget_bytes : hands_budget_bytes);
        if (has_arrived(panel)) {
            shown_.push_back(ui::kAtlasPlaces[panel]);
        }
    }
    graphics_->draw(uploads_, std::exchange(acquired_, std::nullopt).value_or(0), shown_);
    const XrSwapchainImageReleaseInfo release{XR_TYPE_SWAPCHAIN_IMAGE_RELEASE_INFO};
    check_xr(xr_.ReleaseSwapchainImage(swapchain_, &release), "xrReleaseSwapchainImage");
}

/// Each row of tiles gives one upload, from its first changed tile to its last.
void Atlas::plan_uploads(ui::PanelId panel, const ui::Picture& picture, std::size_t& budget_bytes) {
    constexpr int kTile = ui::Picture::kTileSize;
    Uploaded& uploaded = uploaded_[panel];
    uploaded.tile_versions.resize(picture.tile_versions.size());
    for (int turn = 0; turn < picture.rows(); ++turn) {
        const int row = (uploaded.next_row + turn) % picture.rows();
        const auto start = static_cast<std::size_t>(row) * picture.columns();
        const std::span now = std::span(picture.tile_versions).subspan(start, picture.columns());
        const std::span held = std::span(uploaded.tile_versions).subspan(start, picture.columns());
        const auto first = static_cast<int>(std::ranges::mismatch(now, held).in1 - now.begin());
        const auto end =
            static_cast<int>(now.rend() - std::mismatch(now.rbegin(), now.rend(), held.rbegin()).first);
        if (first >= end) {
            continue;
        }
        const auto bytes = static_cast<std::size_t>(end - first) * kTile * kTile * ui::kBytesPerPixel;
        if (bytes > budget_bytes) {
            uploaded.next_row = row;
            uploaded.rows_seen = std::min(picture.rows(), uploaded.rows_seen + turn);
            return;
        }
        budget_bytes -= bytes;
        const ui::Rect& place = ui::kAtlasPlaces[panel];
        uploads_.push_back({{place.x + first * kTile, place.y + row * kTile, (end - first) * kTile, kTile},
                            &picture.bytes[picture.offset_of(first * kTile, row * kTile)],
                            picture.row_bytes()});
        std::ranges::copy(now, held.begin());
    }
    uploaded.rows_seen = picture.rows();
}

}  // namespace barehand::layer
