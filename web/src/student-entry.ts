import { startStudentPage } from "./student/page.ts";

startStudentPage();
