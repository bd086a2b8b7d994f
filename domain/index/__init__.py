"""The search index of a repository: what is indexed of its files, paths and commits, and in what form."""
