#include "api/http/loopback.h"

#include <arpa/inet.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// `text` is what follows the host. Below 0 if it is no port.
static long parse_port(const char *text, int default_port) {
    if (!*text)
        return default_port;
    size_t digits = strspn(text + 1, "0123456789");
    long port = *text == ':' && digits > 0 && !text[1 + digits] ? strtol(text + 1, NULL, 10) : -1;
    return port <= UINT16_MAX ? port : -1;
}

AddressVerdict loopback_parse(const char *text, int default_port, Address *address) {
    bool is_v6 = *text == '[';
    size_t length = strcspn(text + is_v6, is_v6 ? "]" : ":");
    const char *after = text + is_v6 + length;
    long port = is_v6 && !*after ? -1 : parse_port(after + is_v6, default_port);
    if (port < 0)
        return ADDRESS_MALFORMED;
    char host[MAX_ADDRESS_TEXT] = {0};
    if (length >= sizeof host)
        return ADDRESS_ELSEWHERE;
    memcpy(host, text + is_v6, length);
    if (is_v6) {
        *address = (Address){.v6 = {.sin6_family = AF_INET6, .sin6_port = htons((uint16_t)port)},
                             sizeof address->v6};
        bool is_local = inet_pton(AF_INET6, host, &address->v6.sin6_addr) == 1 &&
                        memcmp(&address->v6.sin6_addr, &in6addr_loopback, sizeof in6addr_loopback) == 0;
        return is_local ? ADDRESS_LOOPBACK : ADDRESS_ELSEWHERE;
    }
    *address =
        (Address){.v4 = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)}, sizeof address->v4};
    bool is_local = inet_pton(AF_INET, strcasecmp(host, "localhost") == 0 ? "127.0.0.1" : host,
                              &address->v4.sin_addr) == 1 &&
                    ntohl(address->v4.sin_addr.s_addr) >> 24 == IN_LOOPBACKNET;
    return is_local ? ADDRESS_LOOPBACK : ADDRESS_ELSEWHERE;
}

void loopback_print(const Address *address, char text[MAX_ADDRESS_TEXT]) {
    char host[INET_ADDRSTRLEN];
    if (address->any.sa_family == AF_INET6)
        snprintf(text, MAX_ADDRESS_TEXT, "[::1]:%d", ntohs(address->v6.sin6_port));
    else
        snprintf(text, MAX_ADDRESS_TEXT, "%s:%d",
                 inet_ntop(AF_INET, &address->v4.sin_addr, host, sizeof host), ntohs(address->v4.sin_port));
}

// Every browser sends a Host, so a request without one is not from a page.
bool loopback_allows_host(const char *host) {
    Address address;
    return !host || loopback_parse(host, 0, &address) == ADDRESS_LOOPBACK;
}

bool loopback_allows_origin(const char *origin) {
    if (!origin)
        return true;
    const char *after_scheme = strstr(origin, "://");
    return after_scheme && loopback_allows_host(after_scheme + 3);
}
