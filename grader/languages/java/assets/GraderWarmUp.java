package grader;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.function.Function;

/** Uses what beginners' programs do, so that those classes can be archived for a quick start. */
public final class GraderWarmUp {
    public static void main(String[] arguments) throws Exception {
        Scanner input = new Scanner(System.in);
        List<String> words = new ArrayList<>(Arrays.asList(input.nextLine().trim().split("\\s+")));
        Map<String, Integer> counts = new HashMap<>();
        counts.put(input.next().toLowerCase(), input.nextInt());
        Function<String, Integer> size = word -> word.length() + counts.size();
        System.out.printf("%s %d %.2f%n", String.join(", ", words), size.apply("word"),
            input.nextDouble() + GraderHabits.random());
        System.out.println(new BufferedReader(new InputStreamReader(System.in)).readLine());
    }
}
