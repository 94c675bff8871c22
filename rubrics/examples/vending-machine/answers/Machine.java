import java.util.Scanner;

public class Machine {
    static int money = 0;

    // prints how much is in the machine
    static void display() {
        System.out.println("Balance = " + money + "p");
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String choice = "";
        while (!choice.equals("quit")) {
            System.out.println("10, 20, buy, refund or quit?");
            choice = in.nextLine();
            if (choice.equals("10") && money <= 40) money += 10;
            else if (choice.equals("20") && money <= 30) money += 20;
            else if (choice.equals("refund")) money = 0;
            else if (choice.equals("buy") && money > 30) {
                money -= 30;
                System.out.println("Here is your drink");
            }
            display();
        }
    }
}
