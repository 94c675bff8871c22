import java.nio.file.*;
import java.util.*;

public class Shopping {
    public static void main(String[] args) throws Exception {
        Scanner in = new Scanner(System.in);
        List<String> list = new ArrayList<>(Files.readAllLines(Path.of("list.txt")));
        while (true) {
            System.out.println("Press 1 to show, 2 to add, 3 to remove or 4 to quit");
            switch (in.nextLine()) {
                case "1": System.out.println(list.isEmpty() ? "The list is empty" : list); break;
                case "2": list.add(in.nextLine()); break;
                case "3": if (!list.remove(in.nextLine())) System.out.println("Not on the list"); break;
                case "4": Files.write(Path.of("list.txt"), list); return;
                default: System.out.println("Unknown choice");
            }
        }
    }
}
