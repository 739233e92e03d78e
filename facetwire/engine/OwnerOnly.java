package facetwire;

import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.util.ReferenceCountUtil;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.opensearch.Version;
import org.opensearch.cluster.node.DiscoveryNode;
import org.opensearch.common.network.NetworkService;
import org.opensearch.common.settings.ClusterSettings;
import org.opensearch.common.settings.Setting;
import org.opensearch.common.settings.Settings;
import org.opensearch.common.util.BigArrays;
import org.opensearch.common.util.PageCacheRecycler;
import org.opensearch.core.action.ActionListener;
import org.opensearch.core.common.io.stream.NamedWriteableRegistry;
import org.opensearch.core.indices.breaker.CircuitBreakerService;
import org.opensearch.core.xcontent.NamedXContentRegistry;
import org.opensearch.http.HttpServerTransport;
import org.opensearch.http.netty4.Netty4HttpServerTransport;
import org.opensearch.telemetry.tracing.Tracer;
import org.opensearch.threadpool.ThreadPool;
import org.opensearch.transport.Netty4ModulePlugin;
import org.opensearch.transport.SharedGroupFactory;
import org.opensearch.transport.TcpChannel;
import org.opensearch.transport.TcpServerChannel;
import org.opensearch.transport.TcpTransport;
import org.opensearch.transport.Transport;

/** OpenSearch's network module, with a key on the HTTP port and no port for other nodes. */
public class OwnerOnly extends Netty4ModulePlugin {
    private static final Setting<String> DIGEST =
        Setting.simpleString("facetwire.authorization_sha256", Setting.Property.NodeScope);

    @Override
    public List<Setting<?>> getSettings() {
        List<Setting<?>> settings = new ArrayList<>(super.getSettings());
        settings.add(DIGEST);
        return settings;
    }

    @Override
    public Map<String, Supplier<HttpServerTransport>> getHttpTransports(
        Settings settings, ThreadPool threads, BigArrays arrays, PageCacheRecycler pages,
        CircuitBreakerService breakers, NamedXContentRegistry content, NetworkService network,
        HttpServerTransport.Dispatcher dispatcher, ClusterSettings cluster, Tracer tracer
    ) {
        byte[] digest = HexFormat.of().parseHex(DIGEST.get(settings));
        return Map.of(NETTY_HTTP_TRANSPORT_NAME, () -> new Netty4HttpServerTransport(
            settings, network, arrays, threads, content, dispatcher, cluster,
            new SharedGroupFactory(settings), tracer
        ) {
            @Override
            protected ChannelInboundHandlerAdapter createHeaderVerifier() {
                return new KeyCheck(digest);
            }
        });
    }

    @Override
    public Map<String, Supplier<Transport>> getTransports(
        Settings settings, ThreadPool threads, PageCacheRecycler pages,
        CircuitBreakerService breakers, NamedWriteableRegistry names, NetworkService network,
        Tracer tracer
    ) {
        var transports = new HashMap<>(
            super.getTransports(settings, threads, pages, breakers, names, network, tracer));
        // A single node calls itself directly, so it needs an address but no socket.
        transports.put("none", () -> new TcpTransport(
            settings, Version.CURRENT, threads, pages, breakers, names, network, tracer
        ) {
            @Override
            protected void doStart() {
                profileSettings.forEach(this::bindServer);
            }

            @Override
            protected TcpServerChannel bind(String profile, InetSocketAddress address) {
                return new Unbound(address);
            }

            @Override
            protected TcpChannel initiateChannel(DiscoveryNode node) {
                throw new UnsupportedOperationException("The local engine has one node.");
            }

            @Override
            protected void stopInternal() {}
        });
        return transports;
    }

    /** Runs before a request's body is gathered, so a stranger cannot fill the heap either. */
    private static final class KeyCheck extends ChannelInboundHandlerAdapter {
        private final byte[] digest;
        private boolean refused;

        KeyCheck(byte[] digest) {
            this.digest = digest;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message)
            throws NoSuchAlgorithmException {
            if (!refused && message instanceof HttpRequest request && !hasKey(request)) {
                refused = true;
                FullHttpResponse refusal = new DefaultFullHttpResponse(
                    HttpVersion.HTTP_1_1, HttpResponseStatus.UNAUTHORIZED);
                refusal.headers().set("Content-Length", 0).set("Connection", "close");
                context.writeAndFlush(refusal).addListener(sent -> context.close());
            }
            if (refused) {
                ReferenceCountUtil.release(message);
            } else {
                context.fireChannelRead(message);
            }
        }

        private boolean hasKey(HttpRequest request) throws NoSuchAlgorithmException {
            byte[] offered =
                request.headers().get("Authorization", "").getBytes(StandardCharsets.UTF_8);
            return MessageDigest.isEqual(
                digest, MessageDigest.getInstance("SHA-256").digest(offered));
        }
    }

    private record Unbound(InetSocketAddress getLocalAddress) implements TcpServerChannel {
        @Override
        public boolean isOpen() {
            return false;
        }

        @Override
        public void close() {}

        @Override
        public void addCloseListener(ActionListener<Void> listener) {
            listener.onResponse(null);
        }
    }
}
