#include "api/proxy.h"

#include "api/http/address.h"
#include "service/base/bytes.h"

#include <stdlib.h>

#define SEPARATORS ", \t\r\n"

// The host of a URL or of an entry, less its brackets, its port, a leading "*." and a last dot.
static Bytes bare_name(Bytes text) {
    const char *start = text.data, *end = start + text.size, *colon = memchr(start, ':', text.size);
    const char *bracket = memchr(start, ']', text.size);
    if (bracket)
        end = bracket;
    else if (colon && !memchr(colon + 1, ':', (size_t)(end - colon - 1)))
        end = colon;
    while (start < end && strchr("[*.", *start))
        start++;
    return (Bytes){start, (size_t)(end - start) - (end > start && end[-1] == '.')};
}

static bool is_within(Bytes host, Bytes domain) {
    if (domain.size == 0 || domain.size > host.size)
        return false;
    const char *tail = host.data + host.size - domain.size;
    return (tail == host.data || tail[-1] == '.') && strncasecmp(tail, domain.data, domain.size) == 0;
}

// libcurl alone would pass over "host:port", "*.domain", and NO_PROXY beside no_proxy, as other tools do not.
static bool is_listed(Bytes host, const char *list) {
    for (size_t length; list && *(list += strspn(list, SEPARATORS)); list += length) {
        length = strcspn(list, SEPARATORS);
        if (bytes_spell((Bytes){list, length}, "*") || is_within(host, bare_name((Bytes){list, length})))
            return true;
    }
    return false;
}

bool proxy_is_bypassed(const char *host) {
    Bytes name = bare_name(bytes_of_text(host));
    // To a proxy, these would mean the proxy's own machine.
    return address_names_loopback(host) || is_listed(name, "localhost 0.0.0.0 ::") ||
           is_listed(name, getenv("no_proxy")) || is_listed(name, getenv("NO_PROXY"));
}
