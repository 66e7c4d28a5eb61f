//! Finds the project of each open file, and keeps its workspace until one of the project's files changes.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use crate::{
    assets::Assets,
    data::Data,
    error::{Error, Result},
    markup::{Library, analysis::Workspace},
    project::{Project, ProjectFile},
};

/// The path of a text that no file holds.
const UNSAVED: &str = "untitled.dui";

/// What tells one workspace from another: the project file, and the folder of a file that lies under none of its roots.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct WorkspaceId {
    project_file: Option<PathBuf>,
    home: PathBuf,
}

/// Where a file stands in its project.
#[derive(Clone, Default)]
pub struct Membership {
    pub workspace: WorkspaceId,
    /// Its path from the asset roots.
    pub path: Arc<str>,
    /// A record of sample values for its props.
    pub samples: Data,
    /// What is wrong with its project. It is then checked as if it had none.
    pub fault: Option<String>,
}

pub struct Workspaces<'a> {
    project_of: &'a dyn Fn(&Path) -> Result<Project>,
    all: BTreeMap<WorkspaceId, Kept>,
}

struct Kept {
    workspace: Workspace,
    project: Project,
    /// When the project's schema and messages were last saved.
    stamps: Vec<Option<SystemTime>>,
}

fn stamps(project: &Project) -> Vec<Option<SystemTime>> {
    let files = project.schema.iter().chain(project.messages.iter().map(|(_, file)| file));
    files.map(|file| file.metadata().and_then(|metadata| metadata.modified()).ok()).collect()
}

impl<'a> Workspaces<'a> {
    pub fn new(project_of: &'a dyn Fn(&Path) -> Result<Project>) -> Self {
        Self { project_of, all: BTreeMap::new() }
    }

    pub fn get(&mut self, id: &WorkspaceId) -> Option<&mut Workspace> {
        self.all.get_mut(id).map(|kept| &mut kept.workspace)
    }

    pub fn retain(&mut self, is_used: impl Fn(&WorkspaceId) -> bool) {
        self.all.retain(|id, _| is_used(id));
    }

    /// Reads the project of a file as that is now, and makes sure that its workspace is there.
    pub fn join(&mut self, file: Option<&Path>) -> Membership {
        let Some(file) = file.filter(|file| file.parent().is_some_and(Path::is_dir)) else {
            return self.join_none(None);
        };
        match (self.project_of)(file).and_then(|project| self.join_project(project, file)) {
            Ok(membership) => membership,
            Err(error) => match self.join_project(Project::default(), file) {
                Ok(alone) => Membership { fault: Some(error.to_string()), ..alone },
                Err(_) => self.join_none(Some(error)),
            },
        }
    }

    fn join_project(&mut self, project: Project, file: &Path) -> Result<Membership> {
        let (home, path) = project.place_of(file)?;
        let id = WorkspaceId { project_file: project.file.clone(), home };
        let (samples, stamps) = (project.sample_data(&path), stamps(&project));
        if !self.all.get(&id).is_some_and(|kept| kept.project == project && kept.stamps == stamps) {
            let ProjectFile { library, theme_path, .. } = project.file(file)?;
            let workspace = Workspace::new(library, theme_path, &project.messages);
            self.all.insert(id.clone(), Kept { workspace, project, stamps });
        }
        let fault = samples.as_ref().err().map(ToString::to_string);
        let fields =
            samples.unwrap_or_default().into_iter().map(|(name, value)| (name.as_str().into(), value));
        Ok(Membership { workspace: id, path: path.into(), samples: Data::named(fields), fault })
    }

    /// For a text that lies in no folder.
    fn join_none(&mut self, error: Option<Error>) -> Membership {
        let workspace = Workspace::new(Library::new(Assets::default()), None, &[]);
        self.all.insert(
            WorkspaceId::default(),
            Kept { workspace, project: Project::default(), stamps: Vec::new() },
        );
        Membership {
            path: UNSAVED.into(),
            fault: error.map(|error| error.to_string()),
            ..Membership::default()
        }
    }
}
