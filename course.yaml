title: Machine learning
