// With no tokens, the service is for this machine alone, and not for the web pages that it visits.
#pragma once

#include <netinet/in.h>
#include <stdbool.h>

typedef struct {
    union {
        struct sockaddr any;
        struct sockaddr_in v4;
        struct sockaddr_in6 v6;
    };
    socklen_t size;
} Address;

typedef enum { ADDRESS_LOOPBACK, ADDRESS_ELSEWHERE, ADDRESS_MALFORMED } AddressVerdict;

enum { MAX_ADDRESS_TEXT = 64 };

// Reads HOST:PORT, where the host is an IPv4 address, an IPv6 address in brackets, or localhost. No name is
// looked up. With a `default_port` below 0 the port is required.
AddressVerdict loopback_parse(const char *text, int default_port, Address *address);

void loopback_print(const Address *address, char text[MAX_ADDRESS_TEXT]);

// Each takes the header's value, or NULL if it was not sent.
bool loopback_allows_host(const char *host);
bool loopback_allows_origin(const char *origin);
