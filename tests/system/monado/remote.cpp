#include "system/monado/remote.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace barehand::test {
namespace {

void require_of_driver(bool succeeded) {
    if (!succeeded) {
        throw std::system_error(errno, std::generic_category(), "Monado's remote driver");
    }
}

}  // namespace

Remote::Remote() : socket_(socket(AF_INET, SOCK_STREAM, 0)) {
    const sockaddr_in address{AF_INET, htons(4242), {htonl(INADDR_LOOPBACK)}};
    const int on = 1;
    require_of_driver(connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof(address)) == 0);
    require_of_driver(setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof(on)) == 0);
    // The greeting is the state at reset, then the present one.
    std::array<Packet, 2> greeting{};
    require_of_driver(recv(socket_, greeting.data(), sizeof(greeting), MSG_WAITALL) == sizeof(greeting));
    packet_ = greeting[0];
    packet_.magic = {"mndrmt3"};
}

Remote::~Remote() { close(socket_); }

void Remote::send(const PerHand<RemoteHand>& hands, float head_x_m) {
    // The driver takes a packet in without a lock, so the head moves only in a second one.
    packet_.hands = hands;
    std::array packets{packet_, packet_};
    packets[1].head.position.x = packet_.head.position.x = head_x_m;
    require_of_driver(::send(socket_, packets.data(), sizeof(packets), MSG_NOSIGNAL) == sizeof(packets));
}

}  // namespace barehand::test
