package grader;

import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs chosen tests of a teacher's file with JUnit 4 or 5, one for each line that is typed.
 *
 * <p>The arguments are the file, its classes with commas between, and the tests.
 * grader/kinds/suite/runner.hpp describes the reports.
 */
public final class GraderSuite implements TestExecutionListener {
    private static final int LONGEST = 4000;
    private static final int CALLS_REPORTED = 40;

    private final InputStream typed = System.in;
    private final OutputStream channel = new FileOutputStream("/proc/self/fd/3", true);
    private final String file;
    private final List<String> wanted;
    /** Test methods that have not ended. One that is repeated or has parameters counts once. */
    private final Map<TestIdentifier, String> waiting = new LinkedHashMap<>();
    private TestPlan plan;
    private String token = "";
    private String problem;

    private GraderSuite(String[] words) throws IOException {
        file = words[0];
        wanted = Arrays.asList(words).subList(2, words.length);
    }

    public static void main(String[] words) throws IOException {
        new File("../grader/starting").delete(); // See grader/sandbox/start_token.hpp.
        GraderSuite suite = new GraderSuite(words);
        System.setIn(new ByteArrayInputStream(new byte[0]));
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        for (String name : words[1].split(",")) {
            request.selectors(DiscoverySelectors.selectClass(name));
        }
        PostDiscoveryFilter chosen = test -> {
            String name = nameOf(test.getSource().orElse(null));
            return FilterResult.includedIf(name == null || suite.wanted.contains(name));
        };
        Launcher launcher = LauncherFactory.create();
        suite.await("ready", "");
        launcher.execute(request.filters(chosen).build(), suite);
        Runtime.getRuntime().halt(0);
    }

    private static String nameOf(TestSource source) {
        if (!(source instanceof MethodSource)) {
            return null;
        }
        MethodSource method = (MethodSource) source;
        return method.getClassName().replaceAll(".*[.$]", "") + "." + method.getMethodName();
    }

    private static String quoted(String text) {
        StringBuilder written = new StringBuilder("\"");
        for (char letter : text.substring(0, Math.min(text.length(), 2 * LONGEST)).toCharArray()) {
            boolean plain = letter >= ' ' && letter != '"' && letter != '\\';
            written.append(plain ? String.valueOf(letter) : String.format("\\u%04x", (int) letter));
        }
        return written + "\"";
    }

    private static String field(String key, String value) {
        return ",\"" + key + "\":" + quoted(value);
    }

    private void tell(String kind, String fields) {
        try {
            String line = "\n{\"kind\":\"" + kind + "\"" + fields + "}\n";
            channel.write(line.getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private String await(String kind, String name) {
        tell(kind, field("name", name));
        try {
            byte[] line = new byte[100];
            return new String(line, 0, typed.read(line), StandardCharsets.UTF_8).trim();
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    private String describe(TestExecutionResult result) {
        Throwable error = result.getThrowable().orElse(new AssertionError());
        while (error instanceof LinkageError && error.getCause() != null) {
            error = error.getCause();
        }
        String message = error.getMessage() == null ? "" : error.getMessage();
        message = message.substring(0, Math.min(message.length(), LONGEST));
        StringBuilder trace = new StringBuilder(error.getClass().getName());
        trace.append(message.isEmpty() ? "" : ": " + message.replace('\n', ' ')).append('\n');
        int line = 0;
        int calls = 0;
        for (StackTraceElement call : error.getStackTrace()) {
            line = line == 0 && file.equals(call.getFileName()) ? call.getLineNumber() : line;
            trace.append(++calls > CALLS_REPORTED ? "" : "\tat " + call + "\n");
        }
        String outcome = error instanceof AssertionError ? "failed" : "crashed";
        boolean aborted = result.getStatus() == TestExecutionResult.Status.ABORTED;
        return field("outcome", aborted ? "skipped" : outcome) + field("message", message)
            + field("trace", trace.toString()) + ",\"line\":" + line;
    }

    private void listTests(TestIdentifier node) {
        String name = nameOf(node.getSource().orElse(null));
        if (name != null) {
            waiting.put(node, name);
        } else {
            plan.getChildren(node).forEach(this::listTests);
        }
    }

    /** Ends the tests at or under a node. */
    private void end(TestIdentifier node, String result) {
        String name = waiting.remove(node);
        if (name != null) {
            tell("end", field("name", name) + field("token", token) + result);
        } else {
            plan.getChildren(node).forEach(child -> end(child, result));
        }
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
        plan.getRoots().forEach(this::listTests);
        List<String> names = new ArrayList<>();
        waiting.values().forEach(name -> names.add(quoted(name)));
        tell("plan", ",\"names\":[" + String.join(",", names) + "]");
    }

    @Override
    public void executionSkipped(TestIdentifier node, String reason) {
        end(node, field("outcome", "skipped") + field("message", reason));
    }

    @Override
    public void executionStarted(TestIdentifier node) {
        if (waiting.containsKey(node)) {
            problem = null;
            token = await("start", waiting.get(node));
        }
    }

    @Override
    public void executionFinished(TestIdentifier node, TestExecutionResult result) {
        boolean passed = result.getStatus() == TestExecutionResult.Status.SUCCESSFUL;
        problem = problem == null && !passed ? describe(result) : problem;
        if (waiting.containsKey(node)) {
            end(node, problem == null ? field("outcome", "passed") : problem);
        } else if (!passed) {
            end(node, describe(result));
        }
    }
}
