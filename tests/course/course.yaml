title: Test course
