#nullable enable

using System;
using System.Text.RegularExpressions;
using System.Threading;
using System.Threading.Tasks;

namespace Prowl
{
    /// <summary>
    /// Stores maps in the service. This needs the admin token, which must never be in a player's build.
    /// </summary>
    public sealed class MapUploader
    {
        private readonly string url, adminToken;
        private readonly ITransport? transport;

        public MapUploader(string url = WorldOptions.DefaultUrl, string adminToken = "", ITransport? transport = null)
        {
            this.url = url;
            this.adminToken = adminToken;
            this.transport = transport;
        }

        /// <summary>
        /// Waits for the service's bake to finish, unless cancelled. If the new map replaces a navmesh, the old map's
        /// doors and obstacles are kept.
        /// </summary>
        /// <exception cref="ArgumentException">The map's id, the URL or the token is malformed.</exception>
        /// <exception cref="ProwlException">
        /// It failed. The status is 412 if the map exists and <paramref name="replace"/> is false.
        /// </exception>
        public Task<MapSummary> UploadAsync(
            string map, Navmesh navmesh, bool replace = false, CancellationToken cancellation = default)
        {
            if (navmesh == null) throw new ArgumentNullException(nameof(navmesh));
            // The id becomes part of a URL, where "../" or "?" would reach another route.
            if (!Regex.IsMatch(map ?? "", @"\A[A-Za-z0-9][A-Za-z0-9_.-]{0,63}\z"))
            {
                throw new ArgumentException(
                    $"the map's id \"{map}\" must be 1 to 64 letters, digits or _.- and begin with a letter or digit");
            }
            var endpoint = new Endpoint(url, $"/v1/maps/{map}", adminToken, transport);
            if (!replace) endpoint.Headers["If-None-Match"] = "*";
            return endpoint.HasThreads
                ? Task.Run(() => StoreAsync(endpoint, navmesh, replace, cancellation), cancellation)
                : StoreAsync(endpoint, navmesh, replace, cancellation);
        }

        private static async Task<MapSummary> StoreAsync(
            Endpoint endpoint, Navmesh navmesh, bool replace, CancellationToken cancellation)
        {
            try
            {
                // A patch keeps what designers have added to the last bake, such as doors.
                if (replace) return await SendAsync(endpoint, "PATCH", navmesh.ToMap(isPatch: true), cancellation);
            }
            catch (ProwlException refusal) when (refusal.Code is "not_found" or "not_json" or "conflict")
            {
                // There is no last bake: the map is missing, or is a level file, a grid or an outline.
            }
            return await SendAsync(endpoint, "PUT", navmesh.ToMap(isPatch: false), cancellation);
        }

        private static async Task<MapSummary> SendAsync(
            Endpoint endpoint, string method, byte[] map, CancellationToken cancellation)
        {
            Response response;
            try
            {
                response = await endpoint.SendAsync(method, map, cancellation);
            }
            catch (Exception fault)
            {
                cancellation.ThrowIfCancellationRequested();
                throw endpoint.Unreachable(fault);
            }
            if (response.Status is not (200 or 201)) throw endpoint.HttpError(response);
            return endpoint.Read(response, MapSummary.FromResponse);
        }
    }
}
